// What waits for this player, and the way to the rest of what is theirs.

import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { ownRoomRow } from "../me/rooms.js";
import { self } from "../me/self.js";
import { person } from "../ui/face.js";
import { icon } from "../ui/icons.js";

const ROOMS_SHOWN = 3;

/** @param {string} code of a tournament */
export const hasEntered = (code) => self()?.own?.tournaments?.some(({ tournament }) => tournament === code) ?? false;

export function ownGames() {
  const { rooms = [], tournaments = [] } = self()?.own ?? {};
  const challengedIn = self()?.challenger && self()?.call?.room; // its banner asks, and a link would accept
  const unfinished = rooms.filter(({ room, status }) => status !== "finished" && room !== challengedIn).slice(0, ROOMS_SHOWN);
  if (unfinished.length + tournaments.length === 0) return null;
  const rows = [unfinished.map(ownRoomRow), tournaments.map(enteredRow)];
  const isUrgent = unfinished.some((room) => room.your_turn);
  return h("ul.card.list.own", { "aria-label": t("own.title"), "data-urgent": isUrgent }, rows);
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

/** It goes in the header. */
export const whoIAm = () =>
  h(
    "a.button.quiet.who",
    { href: "me", title: t("me.title") },
    h("span.unseen", null, `${t("me.title")}: `),
    person({ name: me.name, face: self()?.face }),
  );
