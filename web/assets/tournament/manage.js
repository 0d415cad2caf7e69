// What a tournament's creator, and the host, can do.

import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { closeDialog, openDialog, toastError } from "../ui/shell.js";
import { entrantName } from "./tables.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {(method: "POST" | "PATCH" | "DELETE", path: string, body?: unknown) => Promise<unknown>} Call */

/** @param {Wire.Tournament} tournament */
export function management(tournament) {
  const { creator, status, paused, entrants } = tournament;
  const token = creator === me.player ? me.token : hostToken();
  if (!token) return null;
  /** @type {Call} */
  const call = (method, path, body) => api(method, `tournaments/${tournament.tournament}${path}`, body, token);
  /** @param {string} path */
  const post = (path) => () => call("POST", path).catch(toastError);
  const remove = () =>
    ask({ title: t("manage.deleteSure"), confirm: t("manage.delete") }, () =>
      call("DELETE", "").then(() => location.assign("./")),
    );

  const open = tournament.matches.filter((match) => match.status !== "finished");
  return card(
    t("manage.title"),
    null,
    status === "open" && button(t("manage.start"), post("/start"), { kind: "primary", off: entrants < 2 }),
    status === "open" && entrants < 2 && h("p.muted", null, t("manage.needTwo")),
    status === "running" &&
      button(t(paused ? "manage.resume" : "manage.pause"), post(paused ? "/resume" : "/pause"), {
        kind: paused ? "primary" : "",
      }),
    folded(
      t("manage.matches"),
      open.map((match) => settleRow(tournament, match, call)),
    ),
    folded(t("manage.entrants"), status === "finished" ? [] : tournament.standings.map((row) => entrantRow(row, call))),
    h(
      ".row",
      null,
      h("a.button.quiet", { href: `wall?tournament=${tournament.tournament}` }, t("wall.title")),
      button(t("manage.delete"), remove, { kind: "quiet" }),
    ),
  );
}

/** @param {string} title @param {Child[]} rows */
const folded = (title, rows) => rows.length > 0 && h("details.card", null, h("summary", null, title), h("ul.list", null, rows));

/** @param {Child} title @param {...Child} content */
const menu = (title, ...content) =>
  openDialog(() =>
    h(".stack", null, h("h2", { id: "dialog-title" }, title), content, button(t("app.close"), closeDialog, { kind: "quiet" })),
  );

/** @param {string | number} key @param {Child} label @param {string} action @param {() => void} onPress */
const row = (key, label, action, onPress) =>
  h("li", { key }, h("div", null, h("span.grow", null, label), button(action, onPress)));

/** @param {Wire.Tournament} tournament @param {Wire.Match} match @param {Call} call */
function settleRow(tournament, match, call) {
  const [name = "", other = ""] = match.players.map((player) => entrantName(tournament, player));
  /** @param {string} [winner] */
  const settle = (winner) => () => call("POST", `/matches/${match.match}/settle`, { winner }).catch(toastError).then(closeDialog);
  const title = phrase("lobby.versus", { name, other });
  return row(match.match, title, t("manage.settle"), () =>
    menu(
      title,
      match.players.map((player) =>
        button(h("span", null, phrase("result.wins", { name: entrantName(tournament, player) })), settle(player)),
      ),
      tournament.format !== "knockout" && button(t("result.draw"), settle()),
    ),
  );
}

/** @param {Wire.Standing} entrant @param {Call} call */
function entrantRow({ player, name, withdrawn }, call) {
  const path = `/players/${player}`;
  const rename = () =>
    ask({ title: t("host.rename", { name }), confirm: t("app.save"), text: name }, (text) => call("PATCH", path, { name: text }));
  const remove = () => ask({ title: t("manage.removeSure", { name }), confirm: t("host.remove") }, () => call("DELETE", path));
  const transfer = async () => {
    const { transfer_code: code } = /** @type {Wire.Transfer} */ (await call("POST", `${path}/transfer`));
    menu(t("manage.transfer"), h("p", null, phrase("manage.transferHow", { name })), h("b.code", null, code));
  };
  return row(player, userText(name), t("manage.change"), () =>
    menu(
      userText(name),
      button(t("name.change"), rename),
      button(t("manage.transfer"), () => transfer().catch(toastError)),
      !withdrawn && button(t("host.remove"), remove),
    ),
  );
}
