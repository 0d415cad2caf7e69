// The player's own rooms: making one, and showing one in a list.

import { api } from "../lib/api.js";
import { otherMark, personName } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { goTo } from "../lib/navigation.js";
import { face } from "../ui/face.js";
import { sideIcon } from "../ui/icons.js";
import { gameName } from "../ui/lists.js";
import { textOfCall } from "./call_words.js";

/** @typedef {Wire.OwnRoomRow | Wire.OwnRoom} Room */

/**
 * Makes a room, and goes to its page.
 * @param {Wire.NewRoom} options
 * @param {string} [token] of the room's maker, by default this browser's player
 */
export async function enterNewRoom(options, token) {
  /** @type {Wire.Invite} */
  const { room } = await api("POST", "rooms", options, token);
  goTo(`r/${room}`);
}

/** @param {Room} room @param {Wire.Mark} mine */
function opponentIn({ players, status }, mine) {
  const opponent = players[otherMark(mine)];
  if (!opponent) return t(status === "finished" ? "own.left" : "own.nobody");
  if (opponent.player === me.player) return t("own.oneDevice");
  return phrase("own.against", { name: personName(opponent) });
}

/** @param {Room} room @param {Wire.CallCard} [call] */
function tagOf({ status, your_turn }, call) {
  if (!call) return t(your_turn ? "room.yourTurn" : `own.${status}`);
  return t(call.kind === "move" ? "room.yourTurn" : `own.${call.kind}`);
}

/**
 * A list item that links to a room in which the player has a seat.
 * @param {Room} room
 * @param {Wire.CallCard} [call] is what waits for the player there, such as a move
 */
export function ownRoomRow(room, call) {
  const mine = room.players.O?.player === me.player ? "O" : "X";
  const theirs = room.players[otherMark(mine)];
  const title = call && call.kind !== "move" ? textOfCall(call) : opponentIn(room, mine);
  return h(
    "li",
    { key: room.room },
    h(
      "a",
      // A challenge leads to the rival's page, as opening its room would accept it.
      { href: call?.kind === "challenge" ? `rival/${call.from}` : `r/${room.room}` },
      theirs && theirs.player !== me.player ? face(theirs) : sideIcon(mine, room),
      h("span.grow", null, h("b", null, title), h("small", null, `${gameName(room)} · ${room.room}`)),
      h("span.tag", { "data-urgent": Boolean(call) || room.your_turn }, tagOf(room, call)),
    ),
  );
}
