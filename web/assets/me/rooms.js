import { namesOf, otherMark } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { face } from "../ui/face.js";
import { markIcon } from "../ui/icons.js";
import { gameName } from "../ui/lists.js";

/** @typedef {Wire.OwnRoomRow | Wire.OwnRoom} Room */

/** @param {Room} room @param {Wire.Mark} mine */
function opponentIn({ players, status }, mine) {
  const theirs = mine === "O" ? "X" : "O";
  if (!players[theirs]) return t(status === "finished" ? "own.left" : "own.nobody");
  if (players[theirs].player === me.player) return t("own.oneDevice");
  return phrase("own.against", { name: namesOf(players)[theirs] });
}

/** A link to one of the player's own seats. @param {Room} room */
export function ownRoomRow(room) {
  const mine = room.players.O?.player === me.player ? "O" : "X";
  const theirs = room.players[otherMark(mine)];
  return h(
    "li",
    { key: room.room },
    h(
      "a",
      { href: `r/${room.room}` },
      theirs && theirs.player !== me.player ? face(theirs) : markIcon(mine),
      h("span.grow", null, h("b", null, opponentIn(room, mine)), h("small", null, `${gameName(room)} · ${room.room}`)),
      h("span.tag", { "data-urgent": room.your_turn }, t(room.your_turn ? "room.yourTurn" : `own.${room.status}`)),
    ),
  );
}
