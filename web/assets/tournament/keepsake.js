// Each entrant's own card at the end. It has their place only if they ask.

import { api } from "../lib/api.js";
import { personName, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, checkbox } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { andRedraw, redraw, toastError } from "../ui/shell.js";

/** @type {Wire.Keepsake | null} */
let keepsake = null;
/** The player and name for which it was asked. */
let askedFor = "";
let showsPlace = false;

/** @param {Wire.PlaceScreen} place @param {string} viewer */
export async function fetchKeepsake({ tournament, status, mine }, viewer) {
  const asking = `${viewer} ${mine?.name}`;
  if (status !== "finished" || askedFor === asking) return;
  askedFor = asking;
  try {
    keepsake = await api("GET", `../screens/tournaments/${tournament}/keepsake`);
  } catch (error) {
    keepsake = null;
    if (/** @type {Wire.Error} */ (error)?.code !== "not_found") askedFor = ""; // that one is for somebody who only watched
  }
  redraw();
}

/** @param {Wire.PlaceScreen} place @param {Wire.Keepsake} keepsake */
function wordsOf(place, { player, feat, count = 0, opponent, team, rank, entrants }) {
  const isChampion = place.champion === player.player;
  const key = /** @type {import("../lib/i18n.js").Key} */ (`keepsake.${isChampion ? "champion" : feat}`);
  const standing = rank && t(place.play_off_of ? "keepsake.earlierPlace" : "keepsake.place", { rank, entrants });
  return {
    title: `${titleOf(place)} · ${t(`variant.${place.options.variant ?? "classic"}`)}`,
    name: personName(player),
    feat: t(key, { n: count, name: opponent ? personName(opponent) : "" }),
    small: [team && t(team.rank === 1 ? "keepsake.topTeam" : "keepsake.team", { name: team.name }), showsPlace && standing]
      .filter(Boolean)
      .join(" · "),
  };
}

/** @param {Wire.PlaceScreen} place */
export function keepsakeCard(place) {
  if (!keepsake) return null;
  const words = wordsOf(place, keepsake);
  const save = () => import("./keepsake_picture.js").then(({ savePicture }) => savePicture(words)).catch(toastError);
  const askForPlace = andRedraw((/** @type {boolean} */ ticked) => {
    showsPlace = ticked;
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
      keepsake.game &&
        h("img", { src: `api/v1/games/${keepsake.game}/board.png`, alt: t("keepsake.game"), width: 720, height: 720 }),
    ),
    keepsake.rank && checkbox(t("keepsake.showPlace"), showsPlace, askForPlace),
    button(t("share.savePicture"), save, { kind: "primary", once: true }),
    keepsake.game && h("a.button.quiet", { href: `g/${keepsake.game}` }, t("keepsake.replay")),
  );
}
