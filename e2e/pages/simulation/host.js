// The host, who presses whatever the remote offers.

import { setTimeout as sleep } from "node:timers/promises";
import { isOff, shows, textOf } from "../support/user.js";
import { closeDialog, killServer } from "./mishaps.js";

const SKIPS = /^(Skip|Choose who plays|End the evening)/;

/**
 * Returns the names of the buttons that move the evening on, the main one first. It returns null
 * while none can be pressed.
 */
export function waysOn(remote) {
  const main = remote.$("button.big");
  if (!main || shows(remote, "Connection lost")) return null;
  const others = remote.all("main button").filter((button) => button !== main && SKIPS.test(textOf(button)));
  const usable = [main, ...others].filter((button) => !isOff(button));
  return isOff(main) && textOf(main) !== "Games are still being played" ? null : usable.map(textOf);
}

/** Presses a button and says yes to any question. Now and then the server is killed just then. */
export async function pressOnRemote(party, name) {
  const { remote, dice } = party;
  party.log.push(`the host presses "${name}"`);
  await party.press(remote, name);
  await remote.pass(1);
  remote.$("dialog[open] form")?.requestSubmit();
  if (dice.oneIn(5)) {
    party.log.push("the server is killed at that moment");
    await sleep(dice.below(12));
    await killServer(party);
  }
  await closeDialog(party);
}
