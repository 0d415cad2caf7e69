import { dateOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../ui/icons.js";

/**
 * A list item that links to an evening in which the player has taken part.
 * @param {Wire.EveningRow} evening
 */
export function eveningRow({ evening, name, step, began_at }) {
  const isOn = step !== "over";
  const about = isOn ? t(`evening.now.${step}`) : dateOf(began_at);
  return h(
    "li",
    { key: evening },
    h(
      "a",
      { href: `t/${evening}` },
      icon("trophy"),
      h("span.grow", null, h("b", null, userText(name || t("evening.name"))), h("small", null, about)),
      h("span.tag", { "data-urgent": isOn }, t(isOn ? "evening.tagOn" : "evening.tagOver")),
    ),
  );
}
