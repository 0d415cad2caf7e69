// The dock: the notices, buttons and rule under the board. A small phone shows only the first row,
// so the most urgent comes first.

import { movesMade, otherMark, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../ui/icons.js";
import { Settling } from "../ui/settle.js";
import { actions, canAbort, stateOfButtons } from "./actions.js";
import { aimedCell, roomsAimBar } from "./aim.js";
import { ladderNotice } from "./climb.js";
import { nameQuestion, shareButton } from "./invite.js";
import { learnFirstNotice } from "./learn_first.js";
import { ratingNotice, seeksMatch } from "./matchmaking.js";
import { modeOf } from "./mode.js";
import { notices } from "./notices.js";
import { page } from "./page.js";
import { seriesNotice, tournamentAnnouncement } from "./series.js";
import { lessonOffer } from "./teaching.js";

/** @import { Session } from "./session.js" */

const settling = new Settling();

/**
 * Whether the player has yet to move under these rules on this page.
 * @param {Session} session
 * @param {Wire.State} state
 */
function ruleIsNew(session, state) {
  const rules = `${state.variant} ${state.k}`;
  if (session.hasMoved) page.knownRules = rules;
  return session.marks.length > 0 && !state.result && page.knownRules !== rules;
}

/** @param {Session} session @param {Wire.State} state */
export const needsOpponent = ({ marks }, { seats, tournament }) => marks.length > 0 && !(seats.O && seats.X) && !tournament;

/** @param {Session} session @param {Wire.State} state */
const hasHumanOpponent = ({ mark }, { seats, tournament }) => mark && !tournament && seats[otherMark(mark)]?.face;

/**
 * Explains why a game begins with marks on the board. The note takes the place of the line that
 * gives the game's rules, until the viewer or both sides have moved.
 * @param {Session} session
 * @param {Wire.State} state
 */
function startingPositionNote({ hasMoved }, state) {
  if (!state.start_ply || hasMoved || movesMade(state) > 1 || state.result) return null;
  return h("p.rule", { "data-first": true }, t(state.opening ? "opening.balanced" : "opening.setUp"));
}

/** @param {Session} session @param {Wire.State} state @param {(cell: number) => void} onPlay */
export function dock(session, state, onPlay) {
  const aimed = aimedCell(session, state);
  const urgent = [
    ...notices(session, state),
    learnFirstNotice(session, state),
    session.online ? modeOf(state)?.modeNotice(session, state) : null,
  ];
  const shown = stateOfButtons(session, state);
  const ruleFirst = ruleIsNew(session, state);
  const layout = [
    urgent.map((notice) => notice?.props.key),
    aimed === undefined,
    ruleFirst,
    shown.status,
    canAbort(session, shown),
  ];
  return h(
    ".below",
    { "data-settling": settling.isNew(layout.join()) },
    h(".notices.urgent", { "aria-live": "polite" }, urgent, tournamentAnnouncement()),
    aimed !== undefined && roomsAimBar(state, aimed, onPlay),
    actions(session, shown),
    startingPositionNote(session, state) ??
      h(
        "p.rule",
        { "data-first": ruleFirst },
        h("b", null, t(`variant.${state.variant}`)),
        state.rated && h("span.tag", null, t("options.rated")),
        " · ",
        rulesOf(state),
      ),
    h(
      ".notices",
      { "aria-live": "polite", "data-first": Boolean(state.tournament) && state.status !== "playing" },
      seriesNotice(session, state),
      ratingNotice(session, state),
      ladderNotice(session, state),
    ),
    h(
      ".about",
      null,
      state.spectators > 0 && h("span.watching", null, icon("eye"), t("room.watching", { n: state.spectators })),
      (!needsOpponent(session, state) || seeksMatch(session)) && lessonOffer(session, state),
      !needsOpponent(session, state) && shareButton(state),
    ),
    hasHumanOpponent(session, state) && nameQuestion(session),
  );
}
