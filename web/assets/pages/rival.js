// The page about one rival: the record against them, the games together, and a challenge.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { fairOpening } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { goInstead } from "../lib/navigation.js";
import { declineChallenge } from "../me/call_banner.js";
import { termsOf, termsOfChallenge, textOfCall } from "../me/call_words.js";
import { recordAgainst, rivalAction, unhideButton } from "../me/rivals.js";
import { followSelf, self } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { datedGameList } from "../ui/games.js";
import { GameChoice } from "../ui/options.js";
import { PagedList } from "../ui/paged.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const path = `me/rivals/${pageSubject()}`;

/** @type {PagedList<Wire.Game>} */
const games = new PagedList(`${path}/games`, "games");

/**
 * @typedef {object} Page
 * @property {Wire.Rival | null} rival is null until loaded, or if there is no such rival
 * @property {unknown} problem is the last failure to load, and is shown while there is no rival
 */

/** @type {Page} */
const page = { rival: null, problem: null };

async function refresh() {
  try {
    page.rival = await api("GET", path);
    await games.refresh();
  } catch (error) {
    if (/** @type {Wire.Error} */ (error)?.code === "not_found") page.rival = null;
    page.problem = error;
  }
  redraw();
}

/** @param {Wire.Rival} rival */
const askToHide = ({ name }) =>
  ask({ title: t("rival.hideSure", { name }), confirm: t("rival.hide"), body: () => h("p", null, t("rival.hideHow")) }, () =>
    api("DELETE", path).then(() => goInstead("./")),
  );

/**
 * The options of a challenge from this page: those of the game that the two last played.
 * @param {Wire.Game} [lastGame]
 * @returns {Wire.NewRoom}
 */
function likeLastGame(lastGame) {
  if (!lastGame) return {};
  const { rated, variant } = lastGame;
  return { ...GameChoice.like(lastGame).options, ...(rated && { rated, opening: fairOpening(variant) }) };
}

/** @param {Wire.CallCard} call */
const challengeCard = (call) =>
  card(
    textOfCall(call),
    { "data-urgent": true },
    h("p.muted", null, termsOfChallenge(call)),
    h(
      ".row",
      null,
      h("a.button.primary", { href: `r/${call.room}` }, t("rival.accept")),
      button(t("offer.decline"), () => declineChallenge(call.from), { once: true }),
    ),
  );

/**
 * The way to the next game: the rival's challenge, a link to an open game, or a button to challenge
 * the rival.
 * @param {Wire.Rival} rival
 * @param {Wire.Game} [lastGame]
 */
function nextGame(rival, lastGame) {
  const challenge = self()?.calls?.find(({ kind, from }) => kind === "challenge" && from === rival.player);
  const options = likeLastGame(lastGame);
  const canBeChallenged = !rival.room && !rival.unreachable;
  return [
    challenge && challengeCard(challenge),
    canBeChallenged && lastGame && h("p.muted", null, termsOf(options)),
    (!challenge || challenge.room !== rival.room) && rivalAction(rival, options),
  ];
}

/** @param {Wire.Rival} rival */
function sheet(rival) {
  /** @type {Wire.Game | undefined} */
  let lastGame;
  const list = games.show((all) => {
    [lastGame] = all;
    return datedGameList(all);
  });
  return h(
    ".sheet",
    null,
    h(".heading", null, h("h1", null, person(rival)), h("p", null, recordAgainst(rival))),
    rival.hidden ? [h("p.muted", null, t("rival.isHidden")), unhideButton(rival)] : nextGame(rival, lastGame),
    card(t("rival.together"), null, list),
    !rival.hidden && button(t("rival.hide"), () => askToHide(rival), { kind: "quiet" }),
  );
}

followSelf({
  query: "lists",
  onChange: refresh,
  holdsBack: ({ card }) => card?.from === page.rival?.player && card?.kind === "challenge",
});
whenChanged(path, refresh);
show(() => {
  if (page.rival) return { title: t("rival.title"), main: sheet(page.rival) };
  return page.problem ? failure(t("app.missing"), page.problem) : loading(t("app.loading"));
});
