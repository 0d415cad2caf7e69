// Taking a position elsewhere: into a new room, or as text.

import { api } from "../lib/api.js";
import { cellName, sizeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { nextLevel } from "../lib/ladder.js";
import { button } from "../ui/controls.js";
import { linkToCopy } from "../ui/share.js";
import { toastError } from "../ui/shell.js";

/** Each takes the side to move. @param {Wire.Game} game @param {number} ply */
export function playOnButtons(game, ply) {
  /** @param {Wire.NewRoom} against */
  const start = async (against) => {
    const options = { variant: game.variant, ...sizeOf(game), first: game.first, moves: game.moves.slice(0, ply), ...against };
    /** @type {Wire.Invite} */
    const { room } = await api("POST", "rooms", options);
    location.assign(`r/${room}`);
  };
  const level = game.players.O?.bot ?? game.players.X?.bot ?? nextLevel(game);
  const off = ply === game.moves.length && (game.result?.reason === "line" || game.result?.reason === "draw");
  return [
    button(t("replay.playOn"), () => start({ opponent: "bot", level }).catch(toastError), { icon: "bot", once: true, off }),
    button(t("replay.playFriend"), () => start({}).catch(toastError), { icon: "friend", once: true, off }),
  ];
}

/** @param {Wire.Game} game @param {number} ply */
export function movesToCopy(game, ply) {
  const names = game.moves.slice(0, ply).map((cell) => cellName(cell, game));
  return ply > 0 && linkToCopy(t("replay.moves"), names.join(" "));
}
