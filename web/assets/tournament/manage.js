// What a tournament's organiser, and the host, can do.

import { api } from "../lib/api.js";
import { personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { Settling } from "../ui/settle.js";
import { closeDialog, openMenu, redraw, toast, toastError } from "../ui/shell.js";
import { askForPlayOff } from "./play_off.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {(method: "GET" | "POST" | "PATCH" | "DELETE", path: string, body?: unknown) => Promise<unknown>} Call */

/** The lists are long, so they are followed only while one is unfolded. @type {Feed<Wire.ManageScreen> | null} */
let lists = null;
const settling = new Settling();

function followUnfoldedLists() {
  if (document.querySelector("details.managed[open]")) {
    lists ??= new Feed("manage", redraw, () => ({ query: `tournament=${pageSubject()}` }));
  } else {
    lists?.close();
    lists = null;
  }
  redraw();
}

/** @param {Wire.PlaceScreen} place */
export function management(place) {
  const { tournament, organiser, format, status } = place;
  const token = organiser ? me.token : hostToken();
  if (!token) return null;
  /** @type {Call} */
  const call = (method, path, body) => api(method, `tournaments/${tournament}${path}`, body, token);
  const remove = () =>
    ask({ title: t("manage.deleteSure"), confirm: t("manage.delete") }, () =>
      call("DELETE", "").then(() => location.assign("./")),
    );
  const putOnWall = () =>
    api("PATCH", "host", { wall: tournament }, hostToken()).then(() => toast(t("manage.onWall")), toastError);
  const playChampion = async () => {
    const invite = /** @type {Wire.Invite | undefined} */ (await call("POST", "/crowd").catch(toastError));
    // Every page follows a new room by itself, this one too.
    if (invite && invite.room === place.crowd_room) location.assign(`r/${invite.room}?back`);
  };

  const matchRows = lists?.latest?.matches.map((match) => settleRow(match, format, call));
  const barred = lists?.latest?.barred ?? [];
  const entrantRows = lists?.latest?.entrants
    .filter((entrant) => !barred.some(({ player }) => player === entrant.player))
    .map((entrant) => entrantRow(entrant, call))
    .concat(barred.map((who) => barredRow(who, call)));
  return card(
    t("manage.title"),
    { key: "manage" },
    nextStep(place, call),
    place.champion &&
      !place.podium?.[0]?.bot &&
      !place.podium?.[0]?.program &&
      !place.play_off &&
      button(t("crowd.start"), playChampion, { icon: "friend", once: true }),
    place.takes_entries && button(t("manage.addBot"), () => askForBot(call), { icon: "bot" }),
    status === "running" && folded(t("manage.matches"), matchRows, t("manage.noMatches")),
    status !== "finished" && folded(t("manage.entrants"), entrantRows, t("tournament.nobody")),
    h(
      ".row.wraps",
      null,
      hostToken() && button(t("manage.putOnWall"), putOnWall, { kind: "quiet" }),
      h("a.button.quiet", { href: `wall?tournament=${tournament}` }, t("wall.title")),
      button(t("manage.delete"), remove, { kind: "quiet" }),
    ),
  );
}

/** Start, Pause and Resume take each other's place, so a second tap must not land on the next. @param {Wire.PlaceScreen} place @param {Call} call */
function nextStep(place, call) {
  const { format, status, paused, entrants, play_off, play_off_of } = place;
  const off = settling.isNew(`${status} ${paused}`);
  /** @param {string} path */
  const post = (path) => () => call("POST", path).catch(toastError);
  if (status === "open") {
    const tooFew = entrants < 2 && format !== "arena";
    return [
      button(t("manage.start"), post("/start"), { kind: "primary", once: true, off: tooFew }),
      tooFew && h("p.muted", null, t("manage.needTwo")),
    ];
  }
  if (status === "running") {
    const label = t(paused ? "manage.resume" : "manage.pause");
    return button(label, post(paused ? "/resume" : "/pause"), { kind: paused ? "primary" : "", once: true, off });
  }
  if (play_off || play_off_of || !place.podium?.[1]) return null;
  const choose = () => askForPlayOff(place, call).catch(toastError);
  return button(t("playOff.start"), choose, { kind: "primary", icon: "trophy", once: true, off });
}

/** @param {Call} call */
function askForBot(call) {
  const buttons = /** @type {const} */ (["easy", "medium", "hard"]).map((level) =>
    button(t(`bot.${level}`), () => call("POST", "/bots", { level }).catch(toastError).then(closeDialog), { once: true }),
  );
  openMenu(t("manage.addBot"), buttons);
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
  const [name = "", other = ""] = match.players.map(personName);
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
function entrantRow(entrant, call) {
  const { player, withdrawn } = entrant;
  const name = personName(entrant);
  const path = `/players/${player}`;
  const rename = () =>
    ask({ title: t("host.rename", { name }), confirm: t("app.save"), text: name }, (text) => call("PATCH", path, { name: text }));
  const remove = () => ask({ title: t("manage.removeSure", { name }), confirm: t("host.remove") }, () => call("DELETE", path));
  const transfer = async () => {
    const { transfer_code: code } = /** @type {Wire.Transfer} */ (await call("POST", `${path}/transfer`));
    openMenu(t("manage.transfer"), h("p", null, phrase("manage.transferHow", { name })), h("b.code", null, code));
  };
  return row(player, person(entrant), t("manage.change"), () =>
    openMenu(
      userText(name),
      button(t("name.change"), rename),
      button(t("manage.transfer"), () => transfer().catch(toastError)),
      !withdrawn && button(t("host.remove"), remove),
    ),
  );
}
