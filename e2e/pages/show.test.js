import assert from "node:assert/strict";
import { entrantsToken, HOST_TOKEN } from "../support/server.js";
import { scenario } from "./support/suite.js";
import {
  buttonNamed,
  choose,
  confirm,
  fieldNamed,
  fill,
  finds,
  follow,
  inTime,
  press,
  sees,
  seesInTime,
  shows,
  stopsSeeing,
  submit,
  textOf,
} from "./support/user.js";

const step = (server, code, from, to) => server.api("POST", `evenings/${code}/steps`, { from, to });

/** Begins an evening, and enters a guest without a page for each name. */
async function eveningOf(server, names, options = {}) {
  const { evening } = await server.api("POST", "evenings", { pause_ms: 0, ...options });
  for (const [n, name] of names.entries())
    await server.api("POST", `tournaments/${evening}/players`, { name }, entrantsToken(n + 1));
  return evening;
}

async function settleEvening(server, code) {
  await server.settleAll((await step(server, code, "gather", "play_off")).play_off);
  await step(server, code, "play_off", "over");
}

scenario("the form starts with the usual mix, and next time with the last evening's choices", async ({ server, person }) => {
  const remote = await person(`${server.url}/remote#${HOST_TOKEN}`);
  await fill(remote, "Its name", " Thursday club ");
  assert.equal(fieldNamed(remote, "Custom"), undefined);
  await choose(remote, "Classic");
  await choose(remote, "3 teams");
  await choose(remote, "This evening counts in the season");
  await press(remote, "Open the doors");
  await sees(remote, "Gathering", "h1");
  const [{ tournament: code, name, variants }] = (await server.api("GET", "lobby")).tournaments;
  assert.deepEqual([name, variants], ["Thursday club", ["vanishing", "misere"]]);
  assert.equal((await step(server, code, "gather", "over")).off_season, true);

  const another = await person(`${server.url}/remote#${HOST_TOKEN}`);
  await finds(another, ".open-doors");
  const ticked = another.all("[data-page] section:has(.open-doors) input").filter(({ checked }) => checked);
  assert.equal(fieldNamed(another, "Its name").value, "Thursday club");
  assert.deepEqual(ticked.map((box) => textOf(box.closest("label"))).slice(0, 4), ["Vanishing", "Misère", "15 min", "3 teams"]);
  assert.ok(ticked.some((box) => textOf(box.closest("label")) === "This evening counts in the season"));
});

scenario("typing a regular's name offers their place, which the host can refuse or give", async ({ server, person }) => {
  await settleEvening(server, await eveningOf(server, ["Zoë", "Bo"]));
  const code = await eveningOf(server, []);
  const remote = await person(`${server.url}/remote#${HOST_TOKEN}`);
  const phone = await person(`${server.url}/t/${code}`);
  for (const answer of ["No", "Yes, it is them"]) {
    await submit(phone, "Your name", "zoë ");
    await press(phone, /^Zoë ?1 evening, on /);
    const number = textOf(await finds(phone, ".claim-number"));
    await sees(remote, number, ".claim");
    await press(remote, answer);
    if (answer === "No") await sees(phone, "The host did not confirm that").then(() => press(phone, "Got it"));
  }
  await inTime(phone, () => phone.$('input[value="Zoë"]'));
  await sees(phone, "Welcome back, Zoë");
  await press(phone, "Enter");
  await sees(phone, "You are entered as Zoë");
  await phone.goto(`${server.url}/me`);
  await sees(phone, "Game night");
  await phone.goto(`${server.url}/season`);
  await sees(phone, "Zoë", "[data-me]");
});

scenario("a namesake of a regular can enter as somebody new", async ({ server, person }) => {
  await settleEvening(server, await eveningOf(server, ["Sam", "Bo"]));
  const phone = await person(`${server.url}/t/${await eveningOf(server, [])}`);
  await submit(phone, "Your name", "Sam");
  await press(phone, "No, I am somebody else");
  await sees(phone, "You are entered as Sam");
});

scenario("the audience picks and reacts, and is offered no other game", async ({ server, person }) => {
  const code = await eveningOf(server, ["Ana", "Bo"]);
  const wall = await person(`${server.url}/wall`);
  const { play_off } = await step(server, code, "gather", "play_off");
  const phone = await person(`${server.url}/t/${code}`);
  await press(phone, "Bo");
  await sees(wall, /Bo ?1/, ".picking li");
  await press(phone, "🔥");
  await sees(wall, "🔥", ".reactions");
  assert.equal(buttonNamed(phone, "Quick match"), undefined);
  assert.equal(phone.$("img.qr"), null);

  const { standings } = await server.api("GET", `tournaments/${play_off}`);
  await server.settle(play_off, standings.find(({ name }) => name === "Bo").player);
  await server.tournamentOnce(play_off, ({ status }) => status === "finished");
  await stopsSeeing(phone, "Who will win?");
  assert.ok(!shows(phone, "is the champion"));
});

scenario("the host ends a season, and its table stays", async ({ server, person }) => {
  await settleEvening(server, await eveningOf(server, ["Ana", "Bo"]));
  const host = await person(`${server.url}/host#${HOST_TOKEN}`);
  await sees(host, "An evening of games");
  await host.goto(`${server.url}/season`);
  await sees(host, "Ana", "td");
  await press(host, "End this season");
  await submit(host, "", "<b>Spring</b>");
  await sees(host, "<b>Spring</b>", "h1");
  await sees(host, "No evening has counted");
  await follow(host, "Season 1");
  await sees(host, "This season has ended.");
  await sees(host, "Ana", "td");
});

scenario(
  "a finalist is told why the match waits, and the rule of its tie-break before that begins",
  async ({ server, person }) => {
    const code = await eveningOf(server, [], { pause_ms: 1500 });
    const phones = [];
    for (const name of ["Ana", "Bo"]) {
      phones.push(await person(`${server.url}/t/${code}`, { name }));
      await press(phones.at(-1), "Enter");
      await sees(phones.at(-1), "You are entered");
    }
    await step(server, code, "gather", "play_off");
    for (const phone of phones) await seesInTime(phone, "Starting in a moment");
    for (const [game, loser] of phones.entries()) {
      await sees(loser, `Game ${game + 1} of 2`);
      await finds(loser, "ttt-board[data-status=playing]");
      assert.equal(loser.$(".rule-card"), null);
      await loser.pass(3000);
      await confirm(loser, "Resign");
    }
    await sees(phones[0], /Level!.*Vanishing/, ".rule-card");
    await sees(phones[0], "Tie-break game 1");
    assert.equal(phones[0].$(".rule-card"), null);
  },
);
