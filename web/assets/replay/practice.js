// Taking a position elsewhere: into a new room, or as text.

import { cellName, sizeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { nextLevel } from "../lib/ladder.js";
import { enterNewRoom } from "../me/rooms.js";
import { button } from "../ui/controls.js";
import { linkToCopy } from "../ui/share.js";
import { toastError } from "../ui/shell.js";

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
  const off = ply === game.moves.length && (game.result?.reason === "line" || game.result?.reason === "draw");
  return [
    button(t("replay.playOn"), () => start({ opponent: "bot", level }), { icon: "bot", once: true, off }),
    button(t("replay.playFriend"), () => start({}), { icon: "friend", once: true, off }),
  ];
}

/** @param {Wire.Game} game @param {number} ply */
export function movesToCopy(game, ply) {
  const names = game.moves.slice(0, ply).map((cell) => cellName(cell, game));
  return ply > 0 && linkToCopy(t("replay.moves"), names.join(" "));
}
