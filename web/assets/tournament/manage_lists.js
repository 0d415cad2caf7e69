// The organiser's lists of matches and entrants. The lists are long, so their feed is followed only
// while a list is unfolded.

import { personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { phrase, t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { closeDialog, openMenu, redraw, toastError } from "../ui/shell.js";
import { fittedPerson } from "./tables.js";
import { byTeamNumber } from "./teams.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Send } from "./manage.js" */

/**
 * @typedef {object} Lists
 * @property {Feed<Wire.ManageScreen> | null} feed is null while every list is folded
 * @property {string} tournament is the code of the tournament whose lists are shown
 */

/** @type {Lists} */
const lists = { feed: null, tournament: "" };

function followUnfoldedLists() {
  if (document.querySelector("details.managed[open]")) {
    lists.feed ??= new Feed("manage", redraw, () => ({ query: `tournament=${lists.tournament}` }));
  } else {
    lists.feed?.close();
    lists.feed = null;
  }
  redraw();
}

/** @param {Wire.PlaceScreen} place @param {Send} send */
export function managedLists(place, send) {
  const { tournament, format, status } = place;
  if (lists.tournament !== tournament) {
    lists.tournament = tournament;
    lists.feed?.follow();
  }
  const matchRows = lists.feed?.latest?.matches.map((match) => settleRow(match, format, send));
  const barred = lists.feed?.latest?.barred ?? [];
  const entrantRows = lists.feed?.latest?.entrants
    .filter((entrant) => !barred.some(({ player }) => player === entrant.player))
    .map((entrant) => entrantRow(entrant, place, send));
  const barredRows = barred.map((who) => barredRow(who, send));
  return [
    status === "running" && folded(t("manage.matches"), matchRows, t("manage.noMatches")),
    status !== "finished" && folded(t("manage.entrants"), entrantRows?.concat(barredRows), t("tournament.nobody")),
    place.lets_back && folded(t("manage.entrants"), entrantRows && barredRows, t("tournament.nobody")),
  ];
}

/** @param {string} title @param {Child[] | undefined} rows @param {string} none */
function folded(title, rows, none) {
  const content = rows?.length ? h("ul.list", null, rows) : h("p.muted", null, rows ? none : t("app.loading"));
  return h("details.card.managed", { ontoggle: followUnfoldedLists }, h("summary", null, title), content);
}

/**
 * @param {string | number} key
 * @param {Child} label
 * @param {string} action
 * @param {() => void} onPress
 */
const row = (key, label, action, onPress) =>
  h("li", { key }, h("div", null, h("span.grow", null, label), button(action, onPress)));

/**
 * An unfinished match, with a button by which the organiser decides its result.
 * @param {Wire.OpenMatch} match
 * @param {Wire.Format} format
 * @param {Send} send
 */
function settleRow(match, format, send) {
  const [name = "", other = ""] = match.players.map(personName);
  /** @param {string} [winner] */
  const settle = (winner) => () => send("POST", `/matches/${match.match}/settle`, { winner }).catch(toastError).then(closeDialog);
  const title = phrase("lobby.versus", { name, other });
  return row(match.match, title, t("manage.settle"), () =>
    openMenu(
      title,
      h("p.muted", null, t("manage.settleIsFinal")),
      match.players.map(({ player, name }) => button(h("span", null, phrase("result.wins", { name })), settle(player))),
      format !== "knockout" && button(t("result.draw"), settle()),
    ),
  );
}

/** @param {Wire.Player} who @param {Send} send */
const barredRow = ({ player, name }, send) =>
  row(player, [userText(name), " ", h("span.tag", null, t("manage.barred"))], t("host.restore"), () =>
    send("DELETE", `/barred/${player}`).catch(toastError),
  );

/** @param {Wire.Entrant} entrant @param {Wire.PlaceScreen} place @param {Send} send */
function entrantRow(entrant, { format, status, teams = [] }, send) {
  const { player, withdrawn } = entrant;
  const name = personName(entrant);
  const path = `/players/${player}`;
  const rename = () =>
    ask({ title: t("host.rename", { name }), confirm: t("app.save"), text: name }, (text) => send("PATCH", path, { name: text }));
  const warning = status === "running" ? t(format === "knockout" ? "manage.removeIsFinal" : "manage.removeLoses") : "";
  const remove = () =>
    ask({ title: t("manage.removeSure", { name }), confirm: t("host.remove"), warning }, () => send("DELETE", path));
  /** @param {Wire.TeamStanding} other */
  const moveButton = ({ team, name }) =>
    team !== entrant.team &&
    button(phrase("teams.move", { name }), () => send("POST", `${path}/team`, { team }).then(closeDialog, toastError));
  const transfer = async () => {
    const { transfer_code: code } = /** @type {Wire.Transfer} */ (await send("POST", `${path}/transfer`));
    openMenu(t("manage.transfer"), h("p", null, phrase("manage.transferHow", { name })), h("b.code", null, code));
  };
  return row(player, fittedPerson(entrant), t("manage.change"), () =>
    openMenu(
      userText(name),
      button(t("manage.rename"), rename),
      format === "arena" && byTeamNumber(teams).map(moveButton),
      button(t("manage.transfer"), () => transfer().catch(toastError)),
      !withdrawn && button(t("host.remove"), remove),
    ),
  );
}
