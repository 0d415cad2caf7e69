// What a tournament's organiser, and the host, can do.

import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { closeDialog, openMenu, redraw, toastError } from "../ui/shell.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {(method: "POST" | "PATCH" | "DELETE", path: string, body?: unknown) => Promise<unknown>} Call */

/** The lists are long, so they are followed only while one is unfolded. @type {Feed<Wire.ManageScreen> | null} */
let lists = null;

function followUnfoldedLists() {
  if (document.querySelector("details.managed[open]")) {
    lists ??= new Feed(() => `tournaments/${pageSubject()}/manage`, redraw);
  } else {
    lists?.socket.close();
    lists = null;
  }
  redraw();
}

/** @param {Wire.PlaceScreen} place */
export function management({ tournament, organiser, format, status, paused, entrants }) {
  const token = organiser ? me.token : hostToken();
  if (!token) return null;
  /** @type {Call} */
  const call = (method, path, body) => api(method, `tournaments/${tournament}${path}`, body, token);
  /** @param {string} path */
  const post = (path) => () => call("POST", path).catch(toastError);
  const remove = () =>
    ask({ title: t("manage.deleteSure"), confirm: t("manage.delete") }, () =>
      call("DELETE", "").then(() => location.assign("./")),
    );

  const matchRows = lists?.latest?.matches.map((match) => settleRow(match, format, call));
  const barred = lists?.latest?.barred ?? [];
  const entrantRows = lists?.latest?.entrants
    .filter((entrant) => !barred.some(({ player }) => player === entrant.player))
    .map((entrant) => entrantRow(entrant, call))
    .concat(barred.map((who) => barredRow(who, call)));
  return card(
    t("manage.title"),
    null,
    status === "open" && button(t("manage.start"), post("/start"), { kind: "primary", off: entrants < 2 }),
    status === "open" && entrants < 2 && h("p.muted", null, t("manage.needTwo")),
    status === "running" &&
      button(t(paused ? "manage.resume" : "manage.pause"), post(paused ? "/resume" : "/pause"), {
        kind: paused ? "primary" : "",
      }),
    status === "running" && folded(t("manage.matches"), matchRows, t("manage.noMatches")),
    status !== "finished" && folded(t("manage.entrants"), entrantRows, t("tournament.nobody")),
    h(
      ".row",
      null,
      h("a.button.quiet", { href: `wall?tournament=${tournament}` }, t("wall.title")),
      button(t("manage.delete"), remove, { kind: "quiet" }),
    ),
  );
}

/** @param {string} title @param {Child[] | undefined} rows @param {string} none */
function folded(title, rows, none) {
  const content = rows?.length ? h("ul.list", null, rows) : h("p.muted", null, rows ? none : t("app.loading"));
  return h("details.card.managed", { ontoggle: followUnfoldedLists }, h("summary", null, title), content);
}

/** @param {string | number} key @param {Child} label @param {string} action @param {() => void} onPress */
const row = (key, label, action, onPress) =>
  h("li", { key }, h("div", null, h("span.grow", null, label), button(action, onPress)));

/** @param {Wire.OpenMatch} match @param {Wire.Format} format @param {Call} call */
function settleRow(match, format, call) {
  const [name = "", other = ""] = match.players.map((entrant) => entrant.name);
  /** @param {string} [winner] */
  const settle = (winner) => () => call("POST", `/matches/${match.match}/settle`, { winner }).catch(toastError).then(closeDialog);
  const title = phrase("lobby.versus", { name, other });
  return row(match.match, title, t("manage.settle"), () =>
    openMenu(
      title,
      match.players.map(({ player, name }) => button(h("span", null, phrase("result.wins", { name })), settle(player))),
      format !== "knockout" && button(t("result.draw"), settle()),
    ),
  );
}

/** @param {Wire.Player} who @param {Call} call */
const barredRow = ({ player, name }, call) =>
  row(player, [userText(name), h("span.tag", null, t("manage.barred"))], t("host.restore"), () =>
    call("DELETE", `/barred/${player}`).catch(toastError),
  );

/** @param {Wire.Entrant} entrant @param {Call} call */
function entrantRow({ player, name, withdrawn }, call) {
  const path = `/players/${player}`;
  const rename = () =>
    ask({ title: t("host.rename", { name }), confirm: t("app.save"), text: name }, (text) => call("PATCH", path, { name: text }));
  const remove = () => ask({ title: t("manage.removeSure", { name }), confirm: t("host.remove") }, () => call("DELETE", path));
  const transfer = async () => {
    const { transfer_code: code } = /** @type {Wire.Transfer} */ (await call("POST", `${path}/transfer`));
    openMenu(t("manage.transfer"), h("p", null, phrase("manage.transferHow", { name })), h("b.code", null, code));
  };
  return row(player, userText(name), t("manage.change"), () =>
    openMenu(
      userText(name),
      button(t("name.change"), rename),
      button(t("manage.transfer"), () => transfer().catch(toastError)),
      !withdrawn && button(t("host.remove"), remove),
    ),
  );
}
