// What must hold of all the screens whenever the evening stands still.

import assert from "node:assert/strict";
import { finds, shows, textOf, textsOf } from "../support/user.js";
import { linkTo, pathOf } from "./guest.js";
import { waysOn } from "./host.js";
import { checkBestGuesser, faultInGames, faultInSplit } from "./show.js";

/** What depends on the moment, and not on the evening: clocks, animations and passing news. */
const PASSING = "ttt-clock, .countdown, .moment, .ticker:not(:has(.announcement)), [data-step] > .side";

function wordsOf(tab) {
  const main = tab.$("main");
  let words = main?.textContent ?? "";
  for (const passing of main?.querySelectorAll(PASSING) ?? []) words = words.replace(passing.textContent, "");
  return `${pathOf(tab)}: ${textOf({ textContent: words })}`;
}

/** Waits until a look finds no fault, and fails with the last that it found. */
async function eventually(party, findFault) {
  let fault;
  try {
    await party.until("the screens to settle", async () => {
      fault = await findFault();
      return !fault;
    });
  } catch (error) {
    throw fault ? new Error(fault) : error;
  }
}

const difference = (stayed, fresh) =>
  wordsOf(stayed) !== wordsOf(fresh) && `a fresh page differs:\n  stayed ${wordsOf(stayed)}\n  fresh  ${wordsOf(fresh)}`;

async function withFreshTab(party, stayed, path, findFault) {
  const fresh = await stayed.device.open(`${party.server.url}/${path}`);
  await eventually(party, () => findFault(fresh));
  stayed.device.closeTab(fresh);
}

/** Returns the room in which a guest is wanted now, if there is one. */
async function roomOf(party, { player }, evening) {
  if (evening.step === "crowd") return evening.crowd_room;
  const { matches } = await party.part();
  return matches.find(({ status, players }) => status !== "finished" && players.includes(player))?.room;
}

/**
 * A guest can get back from wherever they are. Scanning the code again then shows the same, or
 * leads to the same room.
 */
async function checkGuest(party, guest, scansAgain) {
  const { tab } = guest;
  const isWhereWanted = async () => {
    const evening = await party.evening();
    const room = await roomOf(party, guest, evening);
    if (room && pathOf(tab) === `/r/${room}`) return room;
    if (guest.isAtEvening && tab.$(".heading")) return true;
    await guest.headBack(evening);
  };
  const deadEnd = () => `${guest.name} is at a dead end: ${wordsOf(tab)}`;
  await eventually(party, async () => !(await isWhereWanted()) && deadEnd());
  if (!scansAgain) return;
  await withFreshTab(party, tab, `t/${party.code}`, async (fresh) => {
    const where = await isWhereWanted();
    if (!where) return deadEnd();
    const room = where === true ? await roomOf(party, guest, await party.evening()) : where;
    if (!room) {
      // The guest may be in a lesson, or in a match that has ended meanwhile.
      await guest.headBack(await party.evening(), fresh);
      return difference(tab, fresh);
    }
    const misses = [tab, fresh].find((page) => pathOf(page) !== `/r/${room}` && !linkTo(page, `r/${room}`));
    return misses && `${guest.name} is not led to their room: ${wordsOf(misses)}`;
  });
}

/** Returns the name under which the winner of the last part that was played out has entered. */
async function trueChampion(party) {
  const { champion } = await party.part();
  return party.guests.find(({ player }) => player && player === champion)?.enteredAs;
}

const championOn = (tab) => textsOf(tab, ".champion h2, .winner")[0]?.replace(" is the champion", "");

async function checkChampion(party, { step, podium, play_off }) {
  const champion = await trueChampion(party);
  const check = (screen, read) =>
    eventually(party, () => read() !== champion && `${screen} names ${read()} as champion, and not ${champion}`);
  assert.equal(podium?.[0]?.name, champion, "the API names another champion");
  await check("the remote", () => championOn(party.remote));
  if (step === "podium" || step === "over") await check("the wall", () => championOn(party.wall));
  if (step === "crowd") await check("the wall", () => textOf(party.wall.$("h1")).replace("Everyone against ", ""));
  // The reveal takes seven real seconds.
  if (step === "crowd" || (step === "podium" && !party.dice.oneIn(4))) return;

  for (const { name, tab, enteredAs } of party.guests) {
    await check(`${name}'s phone`, () => championOn(tab));
    await eventually(party, () => shows(tab, "Look up at the wall") && `${name} is still told to look up`);
    if (!enteredAs) continue;
    await eventually(party, () => textOf(tab.$(".keepsake h2")) !== enteredAs && `${enteredAs} has no card: ${wordsOf(tab)}`);
    assert.equal(shows(tab, /champion/i, ".keepsake"), enteredAs === champion, `the card of ${enteredAs}: ${wordsOf(tab)}`);
  }
  await withFreshTab(party, party.remote, `print/${party.code}`, async (printed) => {
    await finds(printed, ".everyone");
    return championOn(printed) !== champion && `the print page names ${championOn(printed)} as champion`;
  });
  const csv = await party.remote.network.fetch(
    new URL(`${party.server.url}/api/v1/tournaments/${play_off ?? party.code}/standings.csv`),
  );
  if (champion) assert.ok(csv.text.split("\n")[1].split(",").includes(champion), `the CSV names another champion: ${csv.text}`);
}

export async function checkScreens(party) {
  const { remote, wall } = party;
  for (const guest of party.guests) guest.setLocked(false);
  // Only two guests scan again, as loading a page takes most of the time.
  const sample = [party.dice.pick(party.guests), party.dice.pick(party.guests)];
  for (const guest of party.guests) await checkGuest(party, guest, sample.includes(guest));
  await withFreshTab(party, remote, "remote", (fresh) => difference(remote, fresh));
  await withFreshTab(party, wall, "wall", (fresh) => difference(wall, fresh));
  await eventually(party, () => !waysOn(remote)?.length && `the remote is a dead end: ${wordsOf(remote)}`);
  await eventually(party, async () => (await faultInGames(party)) || faultInSplit(party));

  const evening = await party.evening();
  await checkBestGuesser(party, evening);
  if (evening.step !== "over") assert.ok(!shows(wall, "Not this", "h1"), "another tournament has taken the wall");
  if (["podium", "crowd", "over"].includes(evening.step)) await checkChampion(party, evening);
  assert.deepEqual(party.refusals, [], "a button that was on offer was refused");
  assert.deepEqual(party.server.errors, [], "the server has logged an error");
}

export async function checkNextEveningIsOffered(party) {
  const next = await party.openDoors();
  for (const { name, tab } of party.guests) {
    await eventually(party, () => !linkTo(tab, `t/${next}`) && `${name} is not offered the next evening: ${wordsOf(tab)}`);
  }
}
