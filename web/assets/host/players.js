// The host's search for anyone who has ever had a name here.

import { h, userText } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { button, card } from "../ui/controls.js";
import { findPlayers, moderate } from "../ui/moderate.js";
import { redraw } from "../ui/shell.js";

const TYPING_MS = 200;
const SHOWN_UNASKED = 5;

let typed = "";
let timer = 0;
/** @type {Wire.KnownPlayer[] | null} */
let found = null;
/** @type {unknown} */
let problem = null;

async function search() {
  const asked = typed;
  try {
    const players = await findPlayers(asked);
    if (asked === typed) found = asked.trim() ? players : players.slice(0, SHOWN_UNASKED);
    problem = null;
  } catch (error) {
    problem = error;
  }
  redraw();
}

export function searchAgain() {
  clearTimeout(timer);
  timer = setTimeout(search, TYPING_MS);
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
      h("span.grow", null, userText(shown || player), removed && h("span.tag", null, t("host.tagRemoved")), own),
      button(t("manage.change"), () => moderate(who, searchAgain), {
        props: { "aria-label": t("host.manage", { name: shown }) },
      }),
    ),
  );
}

export function playerSearch() {
  /** @param {Event} event */
  const oninput = (event) => {
    typed = /** @type {HTMLInputElement} */ (event.target).value;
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
