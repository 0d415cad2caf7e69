// What goes wrong at an evening, and what people do besides what they are asked to.

import { entrantsToken } from "../../support/server.js";
import { buttonNamed, submit } from "../support/user.js";
import { changePhones } from "./show.js";

const awakeGuest = ({ guests, dice }) => dice.pick(guests.filter(({ isLocked }) => !isLocked));

export async function killServer({ server }) {
  await server.kill();
  await server.restart();
}

const MISHAPS = {
  "a guest reloads": (party) => awakeGuest(party)?.tab.reload(),
  "a guest reloads, and a request is dropped": (party) => {
    const tab = awakeGuest(party)?.tab;
    tab?.network.drop(/\/locales\//, 1);
    return tab?.reload();
  },
  "every guest reloads": (party) => Promise.all(party.guests.map(({ tab, isLocked }) => isLocked || tab.reload())),
  "the host reloads": ({ dice, remote, wall }) => dice.pick([remote, wall]).reload(),
  "a guest wanders off": (party) =>
    awakeGuest(party)?.tab.goto(`${party.server.url}/${party.dice.pick(["", "me", "leaderboard"])}`),
  "a phone is locked": (party) => awakeGuest(party)?.setLocked(true),
  "the server is killed": killServer,
  "a guest opens a tournament": ({ server }) => server.api("POST", "tournaments", { name: "Not this" }, entrantsToken(1)),
};

/**
 * Mishaps that press a button, and so need a page that is up to date. Just after a step, the frame
 * that takes a button away may still be on its way.
 */
const PRESSES = {
  "a guest warms up, rests or plays on": (party) => {
    const guest = awakeGuest(party);
    return guest && party.press(guest.tab, /^(Warm up against a bot|Take a rest|Play on)$/);
  },
  "a guest changes phones": changePhones,
  "the host adds time, or announces": async (party) => {
    if (party.dice.oneIn(2)) return party.press(party.remote, "5 more minutes");
    if (!(await party.press(party.remote, "Announce"))) return;
    await submit(party.remote, "", `Pizza in ${party.dice.below(60)} minutes`);
    await closeDialog(party);
  },
};

/** Waits for the remote's dialog to close, and cancels one whose answer was cut off. */
export const closeDialog = (party) =>
  party.until("the remote's dialog to close", () => {
    if (!party.remote.$("dialog[open] [aria-busy=true]")) buttonNamed(party.remote, "Cancel")?.click();
    return !party.remote.$("dialog[open]");
  });

export async function haveMishaps(party, { withPresses }) {
  const possible = Object.entries({ ...MISHAPS, ...(withPresses && PRESSES) });
  for (let left = party.dice.below(4); left > 0; left--) {
    const [what, happen] = party.dice.pick(possible);
    party.log.push(what);
    await happen(party);
  }
}
