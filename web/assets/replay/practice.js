import { api } from "../lib/api.js";
import { sizeOf } from "../lib/describe.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/controls.js";
import { toastError } from "../ui/shell.js";

/** Takes the side to move, against the computer. @param {Wire.Game} game @param {number} ply */
export function playFromHereButton(game, ply) {
  const start = async () => {
    const options = {
      variant: game.variant,
      ...sizeOf(game),
      first: game.first,
      opponent: "bot",
      moves: game.moves.slice(0, ply),
    };
    /** @type {Wire.Invite} */
    const { room } = await api("POST", "rooms", options);
    location.assign(`r/${room}`);
  };
  const nothingToPlay = ply === game.moves.length && (game.result?.reason === "line" || game.result?.reason === "draw");
  return button(t("replay.playOn"), () => start().catch(toastError), { icon: "bot", once: true, off: nothingToPlay });
}
