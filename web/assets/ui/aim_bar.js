import { placeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, iconButton } from "./controls.js";
import { describeTarget } from "./small_boards.js";

/**
 * The bar that names the cell which a first touch has picked, with buttons to play it, and to
 * cancel and zoom out.
 * @param {{ width: number, height: number, legal: number[], sends?: string }} game
 * @param {number} aimed
 * @param {{ onPlay: (cell: number) => void, onCancel: () => void, isFirst?: boolean }} options
 */
export const aimBar = (game, aimed, { onPlay, onCancel, isFirst }) =>
  h(
    ".aim",
    { "data-first": isFirst },
    iconButton("close", t("board.cancel"), onCancel, { kind: "quiet" }),
    h("p.grow", null, h("b", null, placeOf(aimed, game)), " · ", describeTarget(game, aimed) || t("board.tapAgain")),
    button(t("board.confirm"), () => onPlay(aimed), { kind: "primary" }),
  );
