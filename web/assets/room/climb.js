// The ladder of bots in a room: recording a win, and offering the next level.

import { otherMark } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { hasBeaten, levelIn, levelsOf, nameOfLevel, noteBeaten, wasHelped } from "../lib/ladder.js";
import { ladderFaces } from "../me/ladders.js";
import { button } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { notice } from "./notices.js";

/** @import { Session } from "./session.js" */

/**
 * The level of the bot that this player has just beaten, or null.
 * @param {Session} session
 * @param {Wire.State} state
 */
function beatenLevel({ mark }, state) {
  const { result, seats, tournament } = state;
  if (!mark || result?.winner !== mark || result.reason !== "line" || tournament) return null;
  const { bot, newcomer } = seats[otherMark(mark)] ?? {};
  return bot && !newcomer && !seats[mark]?.newcomer ? levelIn(state, bot) : null;
}

/**
 * Whether a game had a hint, a takeback or a change of bot (see noteHelp), or began from a position
 * that was set up.
 * @param {Wire.State} state
 */
const hadHelp = ({ game_id, start_ply, opening }) => wasHelped(game_id) || Boolean(start_ply && !opening);

/**
 * Records a win against a bot, unless the player had help.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function noteWin(session, state) {
  const level = beatenLevel(session, state);
  if (level && !hadHelp(state)) noteBeaten(state, level);
}

/** @param {Session} session @param {Wire.State} state */
export function nextBotButton(session, state) {
  const [beaten, levels] = [beatenLevel(session, state), levelsOf(state)];
  const level = beaten && !hadHelp(state) && levels[levels.indexOf(beaten) + 1];
  if (!level) return null;
  const climb = () => session.act({ type: "offer", kind: "reset", game: state.game, options: { level } });
  const label = [face({ bot: level }), t("ladder.next", { name: nameOfLevel("level", level) })];
  return button(label, climb, { kind: "primary", once: true, off: !session.online, props: { key: "climb" } });
}

/** @param {Session} session @param {Wire.State} state */
export function ladderNotice(session, state) {
  const [beaten, levels] = [beatenLevel(session, state), levelsOf(state)];
  if (!beaten) return null;
  if (hadHelp(state)) return hasBeaten(state, beaten) ? null : notice("ladder", t("ladder.helped"));
  const values = { name: nameOfLevel("bot", beaten), n: levels.indexOf(beaten) + 1, all: levels.length };
  return notice("ladder", [t("ladder.climbed", values), ladderFaces(state)]);
}
