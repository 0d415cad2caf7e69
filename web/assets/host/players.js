// The host's search for anyone who has ever had a name here.

import { visitsOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { button, card } from "../ui/controls.js";
import { findPlayers, moderate } from "../ui/moderate.js";
import { redraw } from "../ui/shell.js";

/** How long the typing must pause before a search is sent. */
const TYPING_MS = 200;
const SHOWN_WITHOUT_SEARCH = 5;

/**
 * @typedef {object} Search
 * @property {string} typed is the text in the search field
 * @property {number} timer runs the search once the typing pauses
 * @property {Wire.KnownPlayer[] | null} found is null until the first answer
 * @property {unknown} problem is why the last search failed
 */

/** @type {Search} */
const search = { typed: "", timer: 0, found: null, problem: null };

async function runSearch() {
  const asked = search.typed;
  try {
    const players = await findPlayers(asked);
    if (asked === search.typed) search.found = asked.trim() ? players : players.slice(0, SHOWN_WITHOUT_SEARCH);
    search.problem = null;
  } catch (error) {
    search.problem = error;
  }
  redraw();
}

export function searchAgain() {
  clearTimeout(search.timer);
  search.timer = setTimeout(runSearch, TYPING_MS);
}

/** @param {Wire.KnownPlayer} who */
function playerRow(who) {
  const { player, name, given_name, generated_name, removed } = who;
  const shown = given_name || generated_name || name;
  const own = name && shown !== name && h("small", null, phrase("host.was", { name }));
  return h(
    "li",
    { key: player },
    h(
      "div",
      null,
      h(
        "span.grow",
        null,
        userText(shown || player),
        removed && h("span.tag", null, t("host.tagRemoved")),
        own,
        h("small", null, visitsOf(who)),
      ),
      button(t("manage.change"), () => moderate(who, searchAgain), {
        props: { "aria-label": t("host.manage", { name: shown }) },
      }),
    ),
  );
}

export function playerSearch() {
  const { typed, found, problem } = search;
  /** @param {Event} event */
  const oninput = (event) => {
    search.typed = /** @type {HTMLInputElement} */ (event.target).value;
    searchAgain();
  };
  return card(
    t("host.players"),
    null,
    h("label.field", null, t("host.search"), h("input", { oninput, dir: "auto", autocomplete: "off", maxlength: 100 })),
    h("p.problem", { role: "alert" }, problem ? explain(problem) : ""),
    found?.length ? h("ul.list", null, found.map(playerRow)) : found && typed && h("p.muted", null, t("host.nobodyFound")),
  );
}
