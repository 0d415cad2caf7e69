// What an entrant can do while waiting: learn the game, and try it against a bot.

import { rulesIn, sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isNewTo } from "../lib/learnt.js";
import { enterNewRoom } from "../me/rooms.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastError } from "../ui/shell.js";

/** @param {Wire.PlaceScreen} place */
export function waysToWait({ status, step, options }) {
  const game = rulesIn(options);
  const { variant } = game;
  const practise = () => enterNewRoom({ variant, ...sizeOf(game), opponent: "bot", level: "easy" }).catch(toastError);
  const learnsFirst = isNewTo(variant) || (step === "learn" && variant !== "classic");
  return [
    variant !== "classic" &&
      (status === "open" || isNewTo(variant)) &&
      h("a.button", { href: `learn/${variant}`, class: learnsFirst && "primary" }, icon("bulb"), t("lesson.offer")),
    status === "open" &&
      button(t("entry.warmUp"), practise, { icon: "bot", once: true, kind: step === "warm_up" && !learnsFirst ? "primary" : "" }),
  ];
}
