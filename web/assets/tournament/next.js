// What comes next for somebody who has no more matches here.

import { sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { findMatch } from "../lib/match.js";
import { self } from "../me/self.js";
import { button, card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { tournamentRow } from "../ui/lists.js";
import { redraw, toastError } from "../ui/shell.js";

/** Long enough for a call to come first, which takes a player of the play-off straight to their match. */
const FOLLOW_AFTER_MS = 1500;
const TOURNAMENTS_OFFERED = 2;

/** @type {Feed<Wire.HomeScreen> | null} */
let lobby = null;
/** @type {Wire.PlaceScreen | null} */
let seen = null;

/** Follows an event that starts while the page is open. Whoever comes back to these results may stay. @param {Wire.PlaceScreen} place */
export function followNextEvent(place) {
  const { play_off, crowd_room } = place;
  /** @param {string} address */
  const follow = (address) => setTimeout(() => self()?.call || location.assign(address), FOLLOW_AFTER_MS);
  if (seen && play_off && play_off !== seen.play_off) follow(`t/${play_off}`);
  else if (seen && crowd_room && crowd_room !== seen.crowd_room) follow(`r/${crowd_room}?back`);
  seen = place;
}

/** @param {Wire.PlaceScreen} place */
export function whatNext({ tournament, status, takes_entries, mine, options, play_off, crowd_room }) {
  const hasNoPart = mine ? mine.out || mine.withdrawn : !takes_entries;
  if (status !== "finished" && !hasNoPart) return null;
  lobby ??= new Feed(() => "home", redraw);
  const others = lobby.latest?.tournaments.filter((one) => one.takes_entries && one.tournament !== tournament) ?? [];
  const { variant = "classic", width = 0, height = 0, k = 0, clock } = options;
  const quickMatch = () => findMatch({ variant, clock, ...sizeOf({ variant, width, height, k }) }).catch(toastError);
  return card(
    t("next.title"),
    { key: "next" },
    play_off && h("a.button.primary", { href: `t/${play_off}` }, icon("trophy"), t("playOff.follow")),
    crowd_room && !play_off && h("a.button.primary", { href: `r/${crowd_room}?back` }, icon("friend"), t("crowd.follow")),
    others.length > 0 && h("ul.list", null, others.slice(0, TOURNAMENTS_OFFERED).map(tournamentRow)),
    button(t("home.match"), quickMatch, { icon: "bolt", once: true }),
  );
}
