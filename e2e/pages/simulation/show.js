// The parts of an evening that make it a show: changes of game, the audience's picks, and guests
// who come back on a new phone.

import assert from "node:assert/strict";
import { until } from "../../support/processes.js";
import { buttonNamed, textOf, textsOf } from "../support/user.js";

/** The length with which an arena begins, so that its game changes after a third of that. */
export const FIRST_LENGTH_MS = 9000;

const GAME_NAMES = { classic: "Classic", vanishing: "Vanishing", misere: "Misère" };

/** Waits for the arena's second game, and then gives the arena all the time that it needs. */
export async function awaitChangeOfGame(party) {
  const isShort = ({ status, duration_ms }) => status === "running" && duration_ms === FIRST_LENGTH_MS;
  if (!isShort(await party.part())) return;
  party.log.push("the game changes");
  await until(async () => (await party.part()).options.variant !== "classic");
  // On a slow machine the arena may be over, and the evening then goes on from there.
  await party.server.api("POST", `tournaments/${party.code}/extend`, { by_ms: 3_600_000 }).catch(() => {});
}

/** Returns a fault if the wall or a phone is wrong about the game, or shows a rule over a game. */
export async function faultInGames(party) {
  const { format, status, left_ms, options, matches, standings } = await party.part();
  if (format !== "arena" || status !== "running" || !left_ms) return;
  const game = GAME_NAMES[options.variant];
  if (!textOf(party.wall.$(".heading p")).includes(game)) return `the wall does not name ${game}`;
  for (const { name, tab, player, isAtEvening } of party.guests) {
    const latest = matches.findLast(({ players }) => players.includes(player));
    const rule = textOf(tab.$(".rule-card b"));
    if (rule && tab.$("ttt-board[data-status=playing]")) return `${name} is shown a rule during a game`;
    const isActive = standings.some((row) => row.player === player && !row.withdrawn);
    const isDue = isActive && latest?.variant !== options.variant && (!latest || latest.status === "finished");
    if (isAtEvening && rule !== (isDue ? game : "")) return `${name} is shown the rule of "${rule}" in ${game}`;
  }
}

/** Each guest who is offered a pick makes one. It returns whether anybody did. */
export async function pickWinners(party) {
  const before = party.pickRequests;
  for (const { name, tab } of party.guests) {
    const offered = tab.all(".watched .button");
    if (offered.length === 0) continue;
    party.log.push(`${name} picks`);
    const answered = party.pickRequests;
    party.dice.pick(offered).click();
    await party.until(`${name}'s pick to be answered`, () => party.pickRequests > answered);
  }
  return party.pickRequests > before;
}

/** Returns a fault if the wall's split is not that of the picks that were made. */
export async function faultInSplit(party) {
  const shown = textsOf(party.wall, ".picking .split b").join();
  if (!shown) return;
  const picks = [...party.picks.values()];
  const { matches } = await party.part();
  const count = (match, side) => picks.filter((pick) => pick.match === match && pick.side === side).length;
  const made = matches.flatMap(({ match, status }) => (status === "finished" ? [] : [count(match, 0), count(match, 1)])).join();
  return shown !== made && `the wall shows a split of ${shown}, and not ${made}`;
}

export async function checkBestGuesser(party, { awards = [], podium, play_off }) {
  if (!podium) return;
  const { matches } = await party.part();
  const isRight = ({ match, side }) => matches[match - 1].players[side] === matches[match - 1].winner;
  // A play-off that was skipped halfway has no results, so its picks count for nothing.
  const rightPicks = play_off ? [...party.picks.values()].filter(isRight) : [];
  const scores = party.guests.map(({ player }) => (player ? rightPicks.filter((pick) => pick.player === player).length : 0));
  const award = awards.find(({ kind }) => kind === "guesser");
  assert.equal(award?.count ?? 0, Math.max(...scores), "the best guesser's award has the wrong count");
  if (award) assert.equal(scores[party.guests.findIndex(({ player }) => player === award.player.player)], award.count);
}

/** A guest's phone dies. They find their name on another, and the host confirms it. */
export async function changePhones(party) {
  const guest = party.dice.pick(party.guests.filter(({ enteredAs }) => enteredAs));
  if (["crowd", "over"].includes((await party.evening()).step)) return;
  const { remote } = party;
  guest.setLocked(false);
  guest.tab.device.closeTab(guest.tab);
  guest.tab = await party.person(`t/${party.code}`, { name: "" });
  const tap = (tab, what, find) => party.until(what, find).then(() => party.press(tab, textOf(find())));
  await tap(guest.tab, "the offer to a returning guest", () => buttonNamed(guest.tab, "I have been here before"));
  const ownName = () => guest.tab.all(".regular").find((row) => textOf(row.querySelector("bdi")) === guest.enteredAs);
  (await party.until(`the name ${guest.enteredAs}`, ownName)).click();
  const number = await party.until("a number on the phone", () => textOf(guest.tab.$(".claim-number")));
  await party.until("that number on the remote", () => textOf(remote.$(".claim .code")) === number);
  await party.press(remote, "Yes, it is them");
  await party.until("the phone to be the guest's", () => !guest.tab.$(".claim-number") && !remote.$(".claim"));
}
