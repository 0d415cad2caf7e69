// The form in which a visitor types a code, or pastes a link.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { codeIn, deviceCodeIn } from "../lib/links.js";
import { goTo } from "../lib/navigation.js";
import { form } from "../ui/controls.js";
import { redraw } from "../ui/shell.js";

/** Why the last code typed into the join form led nowhere, or null. @type {unknown} */
let problem = null;

/**
 * Goes to the page of a typed code. A room's or tournament's code is checked first, so that a slip
 * can be mended where it was typed.
 * @param {Record<string, string>} fields
 */
async function join({ code: typed = "", pressed }) {
  if (deviceCodeIn(typed)) return goTo(`me#${deviceCodeIn(typed)}`);
  const { code, watch } = codeIn(typed);
  try {
    if (!code) throw { code: "room_not_found" };
    goTo(await pageOf(encodeURIComponent(code), watch || pressed === "watch"));
    problem = null;
  } catch (error) {
    problem = error;
  }
  redraw();
}

/**
 * Returns the page of the room with this code, or else of the tournament. Rejects with the room's
 * error if there is neither, unless the tournament was deleted.
 * @param {string} code of a room or a tournament
 * @param {boolean} watch
 */
async function pageOf(code, watch) {
  try {
    const { room } = /** @type {Wire.State} */ (await api("GET", `rooms/${code}`));
    return `r/${room}${watch ? "?watch" : ""}`;
  } catch (error) {
    const found = await api("GET", `tournaments/${code}?live`).catch((other) =>
      Promise.reject(other?.reason === "deleted" ? other : error),
    );
    return `t/${/** @type {Wire.Tournament} */ (found).tournament}`;
  }
}

export function joinForm() {
  const field = {
    id: "code",
    name: "code",
    required: true,
    placeholder: t("home.codeHint"),
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  };
  return form(
    { class: "card join" },
    join,
    h("label", { for: "code" }, t("home.code")),
    h(
      ".row",
      null,
      h("input.grow", field),
      h("button.button", { value: "play" }, t("home.join")),
      h("button.button", { value: "watch" }, t("home.watch")),
    ),
    h("p.problem", { role: "alert" }, problem ? explain(problem) : ""),
  );
}
