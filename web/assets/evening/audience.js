// What a guest who is not playing sees of an evening's play-off: its boards, a pick for each match,
// and reactions.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { fittedPerson } from "../tournament/tables.js";
import { board } from "../ui/board.js";
import { button } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { reactionButtons } from "../ui/reactions.js";
import { redraw, toastError } from "../ui/shell.js";
import { audienceReactions, followReactions } from "./reactions.js";

/**
 * `query` is the one that `feed` follows.
 * @type {{ query: string, feed: Feed<Wire.AudienceScreen> | null }}
 */
const followed = { query: "", feed: null };

/** @param {Wire.EveningScreen} frame */
export const isInAudience = ({ part }) => Boolean(part.play_off_of) && part.status === "running" && !part.mine?.room;

/**
 * Follows the play-off's matches while the viewer is in its audience.
 * @param {Wire.EveningScreen} frame
 */
export function followAudience(frame) {
  const query = isInAudience(frame) ? `tournament=${frame.part.tournament}&player=${me.player}` : "";
  followReactions(query && frame.evening);
  if (query === followed.query) return;
  followed.feed?.close();
  Object.assign(followed, { query, feed: query ? new Feed("audience", redraw, () => ({ query })) : null });
}

/** @param {Wire.EveningScreen} frame */
export function audienceCard({ evening, part }) {
  const { matches = [], takes_reactions } = followed.feed?.latest ?? {};
  /** @param {string} path @param {object} body */
  const send = (path, body) => api("POST", `../screens/evenings/${evening}/${path}`, body).catch(toastError);
  const isPicking = matches.some(({ takes_picks, mine }) => takes_picks && !mine);
  return h(
    "section.card.audience",
    { key: "audience", "data-urgent": isPicking },
    h("h2", { "aria-live": "polite" }, t(isPicking ? "picks.ask" : "picks.watch")),
    h(
      ".watched",
      null,
      matches.map((match) => watchedMatch(part, match, (side) => send("picks", { match: match.match, side }))),
    ),
    takes_reactions && reactionButtons((emoji) => send("reactions", { emoji })),
    audienceReactions.view(),
  );
}

/**
 * @param {Wire.PlaceScreen} playOff
 * @param {Wire.WatchedMatch} match
 * @param {(side: number) => unknown} onPick
 */
function watchedMatch(playOff, match, onPick) {
  const { players, game, room, pick, takes_picks, mine, bronze } = match;
  /** @param {Wire.Who} who @param {number} side */
  const pickButton = (who, side) =>
    button(fittedPerson(who), () => onPick(side), {
      kind: side === pick ? "primary" : "",
      props: { "aria-pressed": String(side === pick) },
    });
  const [first, second] = players.map(pickButton);
  const isTieBreak = game && game.variant !== playOff.options.variant;
  return h(
    ".stack",
    { key: match.match },
    (bronze || playOff.round === playOff.rounds) && h("small", null, t(bronze ? "round.bronze" : "round.final")),
    takes_picks && !mine
      ? [first, h("small.versus", null, t("app.versus")), second]
      : players.map((who, side) => playerLine(match, who, side)),
    game &&
      h(
        "a",
        { href: `r/${room}?watch`, "aria-label": t("home.watch") },
        h("div", { inert: true }, board({ game, isPicture: true })),
      ),
    isTieBreak && h("small", null, h("b", null, t("wall.tieBreak", { game: t(`variant.${game.variant}`) }))),
    h("small", { role: "status" }, pickNews(match)),
  );
}

/** @param {Wire.WatchedMatch} match @param {Wire.Who} who @param {number} side */
function playerLine({ game, wins, winner, pick }, who, side) {
  const isO = (game?.first_mark === "O") === (side === 0);
  return h(
    ".contender",
    { "data-picked": side === pick, "data-won": side === winner },
    game && sideIcon(isO ? "O" : "X", game),
    h("span.grow", null, fittedPerson(who)),
    wins && h("b", null, wins[side]),
  );
}

/** @param {Wire.WatchedMatch} match */
function pickNews({ pick, winner, takes_picks }) {
  if (pick === undefined) return "";
  if (winner !== undefined) return t(pick === winner ? "picks.right" : "picks.wrong");
  return t(takes_picks ? "picks.canChange" : "picks.made");
}
