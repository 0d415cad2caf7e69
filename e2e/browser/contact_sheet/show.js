// The scenes of a club's second evening, with four teams and long names.

import { Guest } from "../../support/guests.js";
import { until } from "../../support/processes.js";
import { HOST_TOKEN } from "../../support/server.js";

const NAMES = [
  "Maximiliana Wolkenstein",
  "欧阳娜娜和她的小伙伴们一起来下棋",
  "Bo",
  "WWWWWWWWWWWWWWWWWWWWWWWW",
  "Siobhán O’Callaghan",
  "小明",
];
const guestNames = Array.from(
  { length: 18 },
  (_, n) => NAMES[n] ?? `${["Christopher Featherstone", "Ana", "Jean-Baptiste"][n % 3].slice(0, 21)} ${n}`,
);

const finds = (page, selector) => page.locator(selector).first().waitFor({ state: "attached" });

async function playLastWeek(server, guests) {
  const options = { name: "Last week", duration_ms: 3000, pause_ms: 0, unrated: true };
  const { evening } = await server.api("POST", "evenings", options);
  for (const guest of guests) await guest.enter(evening);
  await server.api("POST", `evenings/${evening}/steps`, { from: "gather", to: "arena" });
  await server.tournamentOnce(evening, ({ status }) => status === "finished");
  await server.api("POST", `evenings/${evening}/steps`, { from: "arena", to: "over" });
}

export async function show({ server, person, press, shoot }) {
  const guests = guestNames.map((name) => new Guest(server, name, 150));
  const hesitate = (isHesitating) => guests.map((guest) => Object.assign(guest, { isHesitating }));
  try {
    await playLastWeek(server, guests);
    const host = await person(`${server.url}/remote#${HOST_TOKEN}`);
    await finds(host, ".open-doors");
    await shoot("show-remote-form", host);
    const { evening: code } = await server.api("POST", "evenings", {
      name: "The Thursday Noughts and Crosses Club",
      variants: ["classic", "vanishing", "misere"],
      teams: ["The Purple People Eaters", "蓝色闪电队", "Green", "Gold"],
      duration_ms: 42_000,
      unrated: true,
    });
    const step = async (to) =>
      server.api("POST", `evenings/${code}/steps`, { from: (await server.api("GET", `evenings/${code}`)).step, to });
    const wall = await person(`${server.url}/wall`);
    const shootWall = (name, options) => shoot(`show-wall-${name}`, wall, { ...options, isWall: true });
    for (const guest of guests.slice(1)) await guest.enter(code);

    const phone = await person(`${server.url}/t/${code}`);
    await press(phone, "returning.button");
    await finds(phone, ".regular");
    await shoot("show-phone-who", phone);
    await phone.getByRole("button", { name: NAMES[0] }).click();
    await finds(phone, ".claim-number");
    await shoot("show-phone-claim", phone);
    await shoot("show-remote-claim", host);
    await press(host, "claims.confirm");
    await finds(phone, `input[value="${NAMES[0]}"]`);
    await press(phone, "entry.enter");
    await finds(phone, ".line-up");
    await shoot("show-phone-gather", phone);
    await shootWall("gather");
    await phone.goto("about:blank");
    await guests[0].enter(code);

    await step("arena");
    await finds(wall, ".ranking tr:nth-child(2)");
    await finds(wall, ".games[data-count='4'] .team-badge");
    hesitate(true);
    await server.api("POST", `tournaments/${code}/pause`);
    await shootWall("arena");
    await server.api("POST", `tournaments/${code}/resume`);
    hesitate(false);
    await finds(wall, ".rule-card");
    await server.api("POST", `tournaments/${code}/pause`);
    await phone.goto(`${server.url}/t/${code}`);
    await finds(phone, ".rule-card");
    await shoot("show-phone-rule", phone);
    await phone.goto("about:blank");
    await shootWall("rule");
    await server.api("POST", `tournaments/${code}/resume`);
    await server.tournamentOnce(code, ({ status }) => status === "finished");

    hesitate(true);
    await server.api("POST", `evenings/${code}/steps`, {
      from: "arena",
      to: "play_off",
      players: guests.slice(1, 5).map(({ player }) => player),
    });
    const { play_off } = await server.api("GET", `evenings/${code}`);
    const pickAll = async (matches) => {
      for (const [n, guest] of guests.entries())
        for (const match of matches) await guest.send(code, "picks", { match, side: Number(n % (match + 2) === 0) });
    };
    await server.tournamentOnce(play_off, ({ matches }) => matches.length === 2);
    await pickAll([1, 2]);
    await finds(wall, ".picking");
    await shootWall("picks");
    await phone.goto(`${server.url}/t/${code}`);
    await finds(phone, ".watched button");
    await shoot("show-phone-picks", phone);
    hesitate(false);
    await finds(wall, ".games[data-count='2'] [data-mark=X]");
    hesitate(true);
    await guests[7].send(code, "reactions", { emoji: "🔥" });
    await shootWall("semi-finals");
    await shoot("show-phone-boards", phone);
    await server.settle(play_off);
    await until(async () => (await server.api("GET", `tournaments/${play_off}`)).matches.length === 4);
    await pickAll([3, 4]);
    await finds(wall, ".final");
    await shootWall("final");
    await server.settleAll(play_off);

    await step("podium");
    await finds(wall, ".award-show");
    await shootWall("award");
    await finds(wall, ".ceremony");
    await shootWall("podium", { at: 7000 });
    await finds(phone, ".keepsake .move");
    await shoot("show-phone-card", phone);
    await step("over");
    await finds(wall, ".closing");
    await shootWall("closing", { at: 7000 });
    await phone.goto(`${server.url}/season`);
    await finds(phone, ".ranking");
    await shoot("show-season", phone);
    await phone.goto(`${server.url}/tournaments`);
    await finds(phone, ".places");
    await shoot("show-past", phone);

    const { evening: calledOff } = await server.api("POST", "evenings", {});
    await server.api("POST", `evenings/${calledOff}/steps`, { from: "gather", to: "over" });
    await finds(wall, ".idle");
    await finds(wall, ".side .ranking");
    await shootWall("idle");
  } finally {
    for (const guest of guests) guest.leave();
  }
}
