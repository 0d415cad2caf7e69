// The player's own part of the home page: their rooms, tournaments and evening, and their profile.

import { eveningRow } from "../evening/row.js";
import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { ownRoomRow } from "../me/rooms.js";
import { currentCalls, self } from "../me/self.js";
import { person } from "../ui/face.js";
import { icon } from "../ui/icons.js";

/**
 * How many rooms are listed before the rest are folded away. A room in which something waits for
 * the player, such as a move, always shows.
 */
const ROOMS_SHOWN = 3;

/** @param {string} code of a tournament */
export function hasEntered(code) {
  const { tournaments = [], evenings = [] } = self()?.own ?? {};
  return tournaments.some(({ tournament }) => tournament === code) || evenings.some(({ evening }) => evening === code);
}

/**
 * The tab's title: the text of the first call (a summons to a game or page) that has not been
 * dismissed, if any.
 */
export function titleOfCalls() {
  const call = currentCalls().find(({ isDismissed }) => !isDismissed);
  return call && `● ${call.text}`;
}

export function ownGames() {
  const { rooms = [], tournaments = [], evenings: allEvenings = [] } = self()?.own ?? {};
  const evenings = allEvenings.filter(({ is_recent }) => is_recent).slice(0, 1);
  const calls = currentCalls();
  const rows = rooms.map((room) => ({ room, call: calls.find((call) => call.room === room.room) })).filter(isListed);
  if (rows.length + tournaments.length + evenings.length === 0) return null;
  const calling = rows.filter(({ call }) => call).length; // the server lists rooms with calls first
  const items = rows.map(({ room, call }) => ownRoomRow(room, call?.card));
  const folded = items.splice(Math.max(ROOMS_SHOWN, calling));
  return h(
    ".card.own",
    { "data-urgent": calling > 0 },
    h("ul.list", { "aria-label": t("own.title") }, evenings.map(eveningRow), items, tournaments.map(enteredRow)),
    folded.length > 0 && h("details", null, h("summary", null, t("own.more", { n: folded.length })), h("ul.list", null, folded)),
  );
}

/**
 * Whether a room is listed among the player's games on the home page. A game that is over is listed
 * only until its call, such as the notice of its result, is dismissed.
 * @param {{ room: Wire.OwnRoomRow, call?: import("../me/calls.js").Call }} row
 */
function isListed({ room, call }) {
  return call?.kind === "result" || room.status === "finished" ? Boolean(call && !call.isDismissed) : true;
}

/** @param {Wire.Entered} entered */
function enteredRow(entered) {
  const news = t(entered.status === "open" ? "own.beforeStart" : "own.running");
  return h(
    "li",
    { key: entered.tournament },
    h(
      "a",
      { href: `t/${entered.tournament}` },
      icon("trophy"),
      h("span.grow", null, h("b", null, userText(titleOf(entered))), h("small", null, news)),
      h("span.tag", null, t("own.entered")),
    ),
  );
}

/** The player's face and name in the header, which lead to their own page. */
export const profileLink = () =>
  h(
    "a.button.quiet.who",
    { href: "me", title: t("me.title") },
    h("span.unseen", null, `${t("me.title")}: `),
    person({ name: me.name, face: self()?.face }),
  );
