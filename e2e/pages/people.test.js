import assert from "node:assert/strict";
import { until } from "../support/processes.js";
import { scenario } from "./support/suite.js";
import {
  confirm,
  fieldNamed,
  finds,
  follow,
  leaveSeat,
  play,
  press,
  sees,
  seesInTime,
  shows,
  stopsSeeing,
  submit,
  textOf,
} from "./support/user.js";

const ratedGame = async ({ server, pair }) => pair(await server.room({ rated: true, listed: true }));
const shownCode = async (page) => textOf(await finds(page, "dialog[open] .code"));

scenario("a player's ratings stay on their page when a later request for them fails", async (world) => {
  const [ana, bo] = await ratedGame(world);
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await ana.goto(`${world.server.url}/me`);
  await sees(ana, "1662?");

  let hasFailed = false;
  ana.network.route(/\/players\/[^/]+$/, async () => {
    hasFailed = true;
    throw new TypeError("the network is down");
  });
  await press(ana, "Make a recovery code");
  await until(() => hasFailed);
  await ana.pass(250);
  assert.ok(shows(ana, "1662?"));
});

scenario("a list that has loaded does not report the failure of an earlier request", async (world) => {
  const [ana] = await ratedGame(world);
  let drop;
  const restore = ana.network.route(/me\/rooms$/, () => {
    restore();
    return new Promise((_, reject) => (drop = reject));
  });
  await ana.goto(`${world.server.url}/me`);
  await sees(ana, "Against Bo", ".list");
  drop(new TypeError("the network is down"));
  await ana.pass(250);
  assert.equal(textOf(ana.$(".problem")), "");
});

scenario("one person plays on a phone, carries on at a laptop, and recovers everything on a third device", async (world) => {
  const { server, person } = world;
  const [phone, bo] = await ratedGame(world);
  await play([phone, bo], [0, 3]);
  await phone.goto(`${server.url}/me`);
  await press(phone, "Use on another device");
  const laptop = await person((await until(() => fieldNamed(phone, "The same as a link"))).value);
  await sees(laptop, "You are Ana on this device now");
  await sees(phone, "The other device is you now");
  await follow(laptop, /Against Bo.*Your turn/);
  await play([laptop, bo], [1, 4, 2]);
  await sees(laptop, "Your rating is now 1662 (+162)");
  await sees(bo, "Your rating is now 1338 (−162)");

  await sees(phone, "1662?");
  await press(phone, "Make a recovery code");
  const nextMonth = await person(server.url.replace("tttd.local", "other-wifi.local"));
  await submit(nextMonth, "Have a code?", (await shownCode(phone)).toLowerCase().replaceAll("-", " "));
  await sees(nextMonth, "Ana", ".who");
  await press(nextMonth, "Got it");
  await follow(nextMonth, "Your games and devices");
  for (const text of ["1662?", "Ana wins", "You play on 3 devices"]) await sees(nextMonth, text);

  await confirm(nextMonth, "Sign out other devices");
  await sees(laptop, "This device was signed out");
  await sees(laptop, "Play a friend");
  assert.equal(shows(laptop, "Ana", ".who, h1"), false);
});

scenario("a device with games of its own is warned, and a code that is refused says why", async (world) => {
  const [ana, bo] = await ratedGame(world);
  await ana.goto(`${world.server.url}/me`);
  await press(ana, "Use on another device");
  const code = await shownCode(ana);
  await bo.goto(`${world.server.url}/me#${code}`);
  await sees(bo, "This device has games of its own, as Bo");
  await press(bo, "Cancel");
  await press(bo, "I have a code");
  await submit(bo, "", code);
  await press(bo, "Switch player");
  await sees(bo, "Ana", ".who");
  await sees(await world.person(`${world.server.url}/me#${code}`), "has been used");
});

scenario("a challenge is offered on any page, and can be declined or accepted", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await bo.goto(`${server.url}/leaderboard`);
  for (const [answer, outcome] of [
    ["Decline", "The challenge is off"],
    ["Accept", "Your turn"],
  ]) {
    await ana.goto(server.url);
    await sees(ana, "Won 1 · drawn 0 · lost 0");
    await press(ana, "Challenge");
    await sees(ana, "Waiting for Bo");
    await sees(bo, "Ana challenges you");
    await press(bo, answer);
    await sees(ana, outcome);
  }
});

scenario("a name that is changed at home shows in a room at once, and an old tab does not undo that", async (world) => {
  const [ana, bo] = await ratedGame(world);
  const home = await ana.device.open(world.server.url);
  await follow(home, "Ana");
  await press(home, "Name and face");
  const face = (page, where) => page.$(`${where} .face`).innerHTML;
  const before = face(bo, ".seat.O");
  assert.equal(face(home, "h1"), before);
  assert.equal(face(home, "label:has([name=animal]:checked)"), before, "the dialog opens on the present face");
  for (const other of ["animal", "colour"]) home.$(`[name=${other}]:not(:checked)`).click();
  await submit(home, "", "Annika");
  await sees(bo, "Annika’s turn");
  await sees(home, "Annika", "h1");
  await until(() => face(bo, ".seat.O") !== before && face(bo, ".seat.O") === face(home, "h1"));
  ana.device.storage.setItem("tttd.name", "Ana");
  await home.goto(await world.server.room());
  await sees(home, "Annika", ".seat");
});

scenario("entering again under the same name asks whether it is you", async ({ server, person }) => {
  const url = `${server.url}/t/${await server.tournament({}, 0)}`;
  const [first, again, twin] = await Promise.all([0, 1, 2].map(() => person(url, { name: "Maria" })));
  await press(first, "Enter");
  await sees(first, "You are entered as Maria");
  await press(again, "Enter");
  await sees(again, "Is that you?");
  await press(again, "Yes, on another device");
  await first.goto(`${server.url}/me`);
  await press(first, "Use on another device");
  await submit(again, "", await shownCode(first));
  await seesInTime(again, "You are entered as Maria");
  await sees(again, "1 entrant");

  await press(twin, "Enter");
  await press(twin, "No, I am somebody else");
  await sees(twin, "You are entered as Maria 2");
});

scenario("two taps on a slow network make one recovery code", async ({ server, person }) => {
  const page = await person(`${server.url}/me`, { name: "Ana" });
  const held = [];
  page.network.route(/me\/recovery$/, (ask) => new Promise((resolve) => held.push(() => resolve(ask()))));
  await press(page, "Make a recovery code");
  await until(() => held.length > 0);
  await press(page, "Make a recovery code");
  held[0]();
  await sees(page, "Write it down");
  assert.equal(held.length, 1);
});

scenario("a phone that was signed out takes the first link code that it scans", async ({ server, person }) => {
  const [ana, token] = [await person(server.url, { name: "Ana" }), "the-token-of-a-second-device"];
  await sees(ana, "Ana", ".who");
  const lost = ana.device.storage.getItem("tttd.token");
  await server.api("PATCH", "me", { name: "Anna" }, lost);
  await server.api("POST", "me/adopt", await server.api("POST", "me/link", {}, lost), token);
  ana.close();
  await server.api("DELETE", "me/devices", undefined, token);

  await ana.goto(`${server.url}/me#${(await server.api("POST", "me/link", {}, token)).code}`);
  await sees(ana, "You are Anna on this device now");
});

scenario("a new name shows on earlier lines, in the headline of somebody who has left, and on a replay", async (world) => {
  const { server, pair, person } = world;
  const url = await server.room();
  const [ana, bo] = await pair(url);
  await submit(ana, "Say something", "hello");
  await play([ana, bo], [0, 3, 1, 4, 2]);
  const replay = await person(new URL(bo.$('a[href^="g/"]').getAttribute("href"), server.url).href);
  await leaveSeat(ana);
  await sees(ana, "A seat is free");

  await server.api("PATCH", "me", { name: "Annika" }, ana.device.storage.getItem("tttd.token"));
  for (const page of [bo, await person(`${url}?watch`)]) await sees(page, /Annika.*hello/, ".lines");
  for (const page of [bo, replay]) await sees(page, "Annika wins", "h1");

  await server.api("PATCH", "host", { generated_names: true });
  await stopsSeeing(bo, "Annika");
  await server.api("PATCH", "host", { generated_names: false });
  await sees(bo, /Annika.*hello/, ".lines");
});

scenario("a rival's page and one's own follow a name that the host changes or removes", async ({ server, pair }) => {
  const [ana, bo] = await pair(await server.room());
  await play([ana, bo], [0, 3, 1, 4, 2]);
  const { player } = (await server.api("GET", "players?name=Bo")).players[0];
  const token = ana.window.localStorage.getItem("tttd.token");
  for (let n = 0; n < 7; n++) {
    // These push Bo out of the few rooms and rivals that the personal screen has.
    const room = await server.room();
    const seats = [await server.join(room, "Ana", token), await server.join(room, `Guest ${n}`)];
    await seats[0].send({ type: "move", cell: 4 });
    await seats[1].send({ type: "resign" });
  }
  await ana.goto(`${server.url}/me`);
  const rivalsPage = await ana.device.open(`${server.url}/rival/${player}`);
  for (const page of [ana, rivalsPage]) await sees(page, "Bo");

  await server.api("PATCH", `players/${player}`, { name: "Polite" });
  for (const page of [ana, rivalsPage]) await Promise.all([sees(page, "Polite"), stopsSeeing(page, "Bo")]);
  await server.api("PATCH", `players/${player}`, { removed: true });
  for (const page of [ana, rivalsPage]) await stopsSeeing(page, "Polite");
});
