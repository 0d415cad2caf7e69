// The screen for somebody who has come with a link code or a recovery code.

import { h } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { goInstead } from "../lib/navigation.js";
import { button } from "../ui/controls.js";
import { andRedraw, deadEnd, loading, redraw } from "../ui/shell.js";
import { adopt, hasOwnGames } from "./adopt.js";
import { tellOnNextPage } from "./self.js";

/**
 * The link code or recovery code with which this device is becoming another player, and how far
 * that has got, or null if there is none.
 * @type {{ code: string, mustAgree?: boolean, problem?: unknown } | null}
 */
let arrival = null;

/**
 * Makes this device the player whom a link code or recovery code names, and goes to the home page.
 * If this device has games of its own, the person must first agree to leave them behind.
 * @param {string} code
 * @param {boolean} [agreed]
 */
export async function arriveWith(code, agreed = false) {
  arrival = { code };
  redraw();
  try {
    if (!agreed && (await hasOwnGames())) {
      arrival = { code, mustAgree: true };
    } else {
      tellOnNextPage(await adopt(code));
      goInstead("./");
    }
  } catch (problem) {
    arrival = { code, problem };
  }
  redraw();
}

const giveUp = andRedraw(() => {
  arrival = null;
});

/** @param {(typed: string) => void} askAgain */
export function arrivalScreen(askAgain) {
  if (!arrival) return null;
  const { code, mustAgree, problem } = arrival;
  const cancel = button(t("app.cancel"), giveUp);
  if (problem) {
    const again = button(t("app.retry"), () => askAgain(code), { kind: "primary" });
    return deadEnd(t("adopt.failed"), explain(problem), h(".row", null, cancel, again));
  }
  if (!mustAgree) return loading(t("app.loading"));
  const agree = button(t("adopt.agree"), () => arriveWith(code, true), { kind: "primary" });
  return deadEnd(t("adopt.sure"), phrase("adopt.warning", { name: me.name }), h(".row", null, cancel, agree));
}
