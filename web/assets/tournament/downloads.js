import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { downloadLink } from "../ui/download.js";

/** @param {string} code of a tournament */
export function downloads(code) {
  /** @param {string} kind @param {string} file @param {string} label */
  const link = (kind, file, label) => downloadLink(kind, `api/v1/tournaments/${code}/${file}`, label);
  return h(
    ".row.wraps",
    null,
    h("a.button.grow", { href: `print/${code}` }, t("print.title")),
    link("a.button.grow", "standings.csv", t("table.standingsCSV")),
    link("a.button.grow", "games.csv", t("table.gamesCSV")),
    link("a.button.quiet", "games.ndjson", t("table.gamesNDJSON")),
  );
}
