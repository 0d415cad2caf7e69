// "I have been here before": a guest with a new phone picks their name, and the host confirms it.

import { api } from "../lib/api.js";
import { visitsOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { hasOwnGames } from "../me/adopt.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { closeDialog, dialogHeading, openDialog, openMenu, redraw, toastError } from "../ui/shell.js";

/** @import { Child } from "../lib/dom.js" */

const TYPING_MS = 200;

/** @param {string} evening @param {string} name @returns {Promise<Wire.RegularList>} */
const search = (evening, name) => api("GET", `../screens/evenings/${evening}/regulars?name=${encodeURIComponent(name)}`);

/** @param {string} evening @param {Wire.Regular[]} regulars */
function regularList(evening, regulars) {
  /** @param {Wire.Regular} who */
  function row(who) {
    const claim = () =>
      api("POST", `../screens/evenings/${evening}/claims`, { player: who.player }).then(closeDialog, toastError);
    return button([person(who), h("small", null, visitsOf(who) || t("returning.tonight"))], claim, {
      kind: "regular",
      once: true,
      props: { key: who.player },
    });
  }
  return h(".stack", null, regulars.map(row));
}

/** @param {boolean} leavesGames */
const warning = (leavesGames) => leavesGames && h("p.muted", null, phrase("returning.leavesGames", { name: me.name }));

/**
 * Opens the list of earlier guests, in which somebody can look for their name.
 * @param {string} evening
 * @param {Child} otherWay a button for somebody who has a code
 */
export function askWhoTheyWere(evening, otherWay) {
  const list = { found: /** @type {Wire.Regular[] | null} */ (null), typed: "", problem: "", timer: 0, leavesGames: false };
  async function refresh() {
    const { typed } = list;
    try {
      const [{ regulars }, leavesGames] = await Promise.all([search(evening, typed), list.leavesGames || hasOwnGames()]);
      if (typed === list.typed) Object.assign(list, { found: regulars, problem: "", leavesGames });
    } catch (error) {
      list.problem = explain(error);
    }
    redraw();
  }
  /** @param {Event} event */
  const oninput = (event) => {
    list.typed = /** @type {HTMLInputElement} */ (event.target).value;
    clearTimeout(list.timer);
    list.timer = setTimeout(refresh, TYPING_MS);
  };
  openDialog(() =>
    h(
      ".stack",
      null,
      dialogHeading(t("returning.who")),
      h("label.field", null, t("host.search"), h("input", { oninput, dir: "auto", autocomplete: "off", maxlength: 100 })),
      h("p.problem", { role: "alert" }, list.problem),
      list.found && (list.found.length > 0 ? regularList(evening, list.found) : h("p.muted", null, t("host.nobodyFound"))),
      warning(list.leavesGames),
      otherWay,
    ),
  );
  refresh();
}

/**
 * Asks a stranger who has typed the name of an earlier guest whether they are that guest. It
 * returns false, having asked nothing, if there is no such guest.
 * @param {string} evening
 * @param {string} name
 * @param {() => Promise<unknown>} enterAsNew
 */
export async function askIfRegular(evening, name, enterAsNew) {
  const { regulars, is_regular } = await search(evening, name);
  const namesakes = regulars.filter(({ is_alike }) => is_alike);
  if (is_regular || namesakes.length === 0) return false;
  openMenu(
    t("returning.isItYou"),
    regularList(evening, namesakes),
    warning(await hasOwnGames()),
    button(t("entry.notMe"), () => enterAsNew().then(closeDialog), { once: true }),
  );
  return true;
}

/** The card that a guest shows to the host. @param {Wire.OwnClaim} claim */
export function claimCard({ name, number, declined }) {
  const withdraw = () => api("DELETE", "../screens/claims").catch(toastError);
  return card(
    t(declined ? "returning.declined" : "returning.showHost"),
    { key: "claim", "data-urgent": true, role: "status" },
    !declined && [h("b.claim-number", null, number), h("p", null, phrase("returning.waiting", { name }))],
    button(t(declined ? "app.dismiss" : "app.cancel"), withdraw, { once: true }),
  );
}
