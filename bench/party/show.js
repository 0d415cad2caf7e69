// What an evening of 1,000 guests costs a phone, and the server, while everybody picks and reacts.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { enter, enterByPage } from "./arena.js";
import { perSecond, rateOf } from "./measure.js";
import { openPage } from "./page_socket.js";
import { launch, openPhone } from "./pages.js";
import { HOST_TOKEN, Server } from "./server.js";

const GUESTS = 1000;
const ARENA_MS = 90_000;
/** Each guest reacts about this often. */
const REACT_EVERY_MS = 10_000;

/** @param {string} binary */
export async function show(binary) {
  const server = await new Server(binary, { withLimits: true }).start();
  /** @param {string} path @param {object} [body] */
  const asHost = (path, body) => server.api(body ? "POST" : "GET", path, body, HOST_TOKEN);
  const options = { variants: ["classic", "vanishing", "misere"], teams: ["A", "B", "C", "D"], duration_ms: ARENA_MS };
  const { evening } = await asHost("evenings", options);
  const guests = [];
  for (let number = 1; number < GUESTS; number++) guests.push(await enter(server, evening, number, []));
  const browser = await launch();
  const { room } = await server.api("POST", "rooms"); // to put that page's files in the cache
  const phone = await openPhone(browser, server, `/r/${room}`);
  await enterByPage(phone.page, evening);
  /** @param {Wire.Step} step */
  async function untilHostCanTake(step) {
    while (!(await asHost(`evenings/${evening}`)).next_steps.includes(step)) await sleep(1000);
  }
  /** @param {() => Promise<unknown>} period */
  async function measure(period) {
    const rates = [phone.received, () => server.cpuSeconds()].map(rateOf);
    await period();
    const [bytes = 0, cpu = 0] = rates.map((rate) => rate());
    return { result: perSecond(bytes), beside: `${Math.round(100 * cpu)}% of a core on the server` };
  }

  await asHost(`evenings/${evening}/steps`, { from: "gather", to: "arena" });
  const arena = await measure(() => untilHostCanTake("play_off"));
  await phone.page.goto(`/t/${evening}`, { waitUntil: "networkidle" });
  /** @type {Wire.Tournament} */
  const { standings } = await asHost(`tournaments/${evening}?live`);
  const placed = standings.filter(({ unplaced, name }) => !unplaced && name !== "Ana");
  assert(placed.length > 0.99 * GUESTS, `only ${placed.length} guests have played`);
  const players = placed.slice(0, 8).map(({ player }) => player);
  const { play_off } = await asHost(`evenings/${evening}/steps`, { from: "arena", to: "play_off", players });
  const sent = { picks: 0, reactions: 0 };
  const leaving = guests
    .filter(({ player }) => !players.includes(player))
    .map((guest) => joinAudience(server, evening, play_off, guest, sent));
  const playOff = await measure(async () => {
    await phone.page.locator(".watched ttt-board").first().waitFor();
    await phone.page.locator(".watched").waitFor({ state: "detached", timeout: 600_000 });
  });
  assert(sent.picks > 3 * GUESTS && sent.reactions > 2 * GUESTS, `the audience sent only ${JSON.stringify(sent)}`);

  for (const leave of await Promise.all(leaving)) leave();
  await asHost(`evenings/${evening}/steps`, { from: "play_off", to: "podium" });
  const ending = await measure(() => phone.page.locator(".keepsake .move").waitFor({ timeout: 60_000 }));
  await browser.close();
  await server.kill();
  return [
    { measure: "Received by a phone at an evening of 1,000, in an arena of three games", ...arena },
    { measure: `In a play-off of eight, with ${sent.picks} picks and ${sent.reactions} reactions`, ...playOff },
    { measure: "From the first award to its card", ...ending },
  ];
}

/**
 * Has a guest follow the play-off as a phone does, pick each winner within a few seconds, and
 * react.
 * It returns a function that stops them.
 * @param {Server} server
 * @param {string} evening
 * @param {string} playOff
 * @param {{ player: string, token: string }} guest
 * @param {{ picks: number, reactions: number }} sent counts what the server has taken
 */
async function joinAudience(server, evening, playOff, { player, token }, sent) {
  /** @param {"picks" | "reactions"} what @param {object} body */
  async function send(what, body) {
    const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    if ((await fetch(`${server.url}/api/screens/evenings/${evening}/${what}`, request)).ok) sent[what]++;
  }
  const picked = new Set();
  /** @param {Wire.Frame} frame */
  function pick(frame) {
    for (const { match, takes_picks } of (frame.type === "audience_screen" && frame.matches) || []) {
      if (takes_picks && !picked.has(match)) setTimeout(send, 8000 * Math.random(), "picks", { match, side: match % 2 });
      picked.add(match);
    }
  }
  const screens = [
    { screen: "evening", query: `tournament=${evening}&player=${player}` },
    { screen: "audience", query: `tournament=${playOff}&player=${player}` },
    { screen: "reactions", query: `tournament=${evening}` },
  ];
  await openPage(server, screens, pick);
  await sleep(REACT_EVERY_MS * Math.random());
  const reacting = setInterval(send, REACT_EVERY_MS, "reactions", { emoji: "👏" });
  return () => clearInterval(reacting);
}
