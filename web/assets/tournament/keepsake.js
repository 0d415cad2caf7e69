// The keepsake: a card that each entrant gets at the end, with something that they did well. It
// shows their place only if they ask for that.

import { moveInWords } from "../evening/season.js";
import { api } from "../lib/api.js";
import { personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, checkbox } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { andRedraw, redraw, toastError } from "../ui/shell.js";
import { savePicture } from "./keepsake_picture.js";

/**
 * @typedef {object} OwnKeepsake
 * @property {Wire.Keepsake | null} keepsake is null until fetched, and for somebody who only
 *   watched
 * @property {string} askedFor is the `dependsOn` of the last fetch, as JSON
 * @property {boolean} showsPlace is set if the entrant has asked for their place on the card
 */

/** @type {OwnKeepsake} */
const own = { keepsake: null, askedFor: "", showsPlace: false };

/**
 * Fetches the viewer's keepsake (an entrant's souvenir card), unless that was already done for the
 * same `dependsOn`.
 * @param {string} tournament
 * @param {unknown[]} dependsOn has the values whose change makes the keepsake stale
 */
export async function fetchKeepsake(tournament, dependsOn) {
  const asking = JSON.stringify(dependsOn);
  if (own.askedFor === asking) return;
  own.askedFor = asking;
  try {
    /** @type {Wire.Keepsake} */
    const answer = await api("GET", `../screens/tournaments/${tournament}/keepsake`);
    if (own.askedFor === asking) own.keepsake = answer;
  } catch (error) {
    if (own.askedFor !== asking) return;
    own.keepsake = null;
    // Somebody who only watched gets "not_found". Other errors are retried at the next frame.
    if (/** @type {Wire.Error} */ (error)?.code !== "not_found") own.askedFor = "";
  }
  redraw();
}

/** @param {string} title @param {Wire.Keepsake} keepsake */
function wordsOf(title, { player, feat, count = 0, opponent, team, rank, entrants, before_play_off }) {
  const key = /** @type {import("../lib/i18n.js").Key} */ (`keepsake.${feat}`);
  const standing = rank && t(before_play_off ? "keepsake.earlierPlace" : "keepsake.place", { rank, entrants });
  const isTopTeam = team?.rank === 1 && team.points > 0;
  return {
    title,
    name: personName(player),
    feat: t(key, { n: count, name: opponent ? personName(opponent) : "" }),
    small: [team && t(isTopTeam ? "keepsake.topTeam" : "keepsake.team", { name: team.name }), own.showsPlace && standing]
      .filter(Boolean)
      .join(" · "),
  };
}

/**
 * @param {string} title of the tournament or evening, with its game or date
 * @param {Wire.Move} [move] what the evening has done for the guest in the season
 */
export function keepsakeCard(title, move) {
  const { keepsake, showsPlace } = own;
  if (!keepsake) return null;
  const words = { ...wordsOf(title, keepsake), season: move ? moveInWords(move, showsPlace) : "" };
  const save = () => savePicture(words).catch(toastError);
  const askForPlace = andRedraw((/** @type {boolean} */ ticked) => {
    own.showsPlace = ticked;
  });
  return h(
    "section.card",
    { key: "keepsake" },
    h(
      ".keepsake",
      { "data-team": keepsake.team?.team.toString() },
      h("small", null, userText(words.title)),
      face(keepsake.player, true),
      h("h2", null, userText(words.name)),
      h("p", null, words.feat),
      words.small && h("small", null, words.small),
      words.season && h("small.move", null, words.season),
      keepsake.game &&
        h("img", { src: `api/v1/games/${keepsake.game}/board.png`, alt: t("keepsake.game"), width: 720, height: 720 }),
    ),
    keepsake.rank && checkbox(t("keepsake.showPlace"), showsPlace, askForPlace),
    button(t("share.savePicture"), save, { kind: "primary", once: true }),
    keepsake.game && h("a.button.quiet", { href: `g/${keepsake.game}` }, t("keepsake.replay")),
  );
}
