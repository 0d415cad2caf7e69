// Taking a position elsewhere: into a new room, or as text.

import { movesAsText } from "../lib/copied_moves.js";
import { sizeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { nextLevel } from "../lib/ladder.js";
import { enterNewRoom } from "../me/rooms.js";
import { button } from "../ui/controls.js";
import { linkToCopy } from "../ui/share.js";
import { toastError } from "../ui/shell.js";

/** Whether no move can follow a position. @param {Wire.Game} game @param {number} ply */
export const isOverAt = ({ moves, result }, ply) =>
  ply === moves.length && (result?.reason === "line" || result?.reason === "draw");

/**
 * Buttons that play on from a position in a new room, against a bot or a friend. The player takes
 * the side to move.
 * @param {Wire.Game} game
 * @param {number} ply
 */
export function playOnButtons(game, ply) {
  const position = { variant: game.variant, ...sizeOf(game), first: game.first, moves: game.moves.slice(0, ply) };
  /** @param {Wire.NewRoom} against */
  const start = (against) => enterNewRoom({ ...position, ...against }).catch(toastError);
  const level = game.players.O?.bot ?? game.players.X?.bot ?? nextLevel(game);
  const off = isOverAt(game, ply);
  return [
    button(t("replay.playOn"), () => start({ opponent: "bot", level }), { icon: "bot", once: true, off }),
    button(t("replay.playFriend"), () => start({}), { icon: "friend", once: true, off }),
  ];
}

/** @param {Wire.Game} game @param {number} ply */
export const movesToCopy = (game, ply) => ply > 0 && linkToCopy(t("replay.moves"), movesAsText(game, ply));
