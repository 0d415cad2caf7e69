// What comes next for somebody who has no more matches here.

import { rulesIn, sizeOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { t } from "../lib/i18n.js";
import { findMatch } from "../lib/match.js";
import { button, card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { tournamentRow } from "../ui/lists.js";
import { redraw, toastError } from "../ui/shell.js";

const TOURNAMENTS_OFFERED = 2;

/**
 * The feed of other tournaments to offer. It is opened when first needed.
 * @type {Feed<Wire.HomeScreen> | null}
 */
let lobby = null;

/** @param {Wire.PlaceScreen} place */
export function whatNext(place) {
  const { status, takes_entries, mine, play_off, crowd_room } = place;
  const hasNoPart = mine ? mine.out || mine.withdrawn : !takes_entries;
  if (status !== "finished" && !hasNoPart) return null;
  if (play_off) return anotherGame(place, h("a.button.primary", { href: `t/${play_off}` }, icon("trophy"), t("playOff.follow")));
  return anotherGame(
    place,
    crowd_room && h("a.button.primary", { href: `r/${crowd_room}?back` }, icon("friend"), t("crowd.follow")),
  );
}

/**
 * A card that offers other open tournaments, and a quick match of the same game.
 * @param {Wire.PlaceScreen} place
 * @param {import("../lib/dom.js").Child} [first] goes above the other tournaments and quick match
 */
export function anotherGame({ tournament, options }, first) {
  lobby ??= new Feed("home", redraw);
  const others = lobby.latest?.tournaments.filter((one) => one.takes_entries && one.tournament !== tournament) ?? [];
  const quickMatch = () =>
    findMatch({ variant: options.variant, clock: options.clock, ...sizeOf(rulesIn(options)) }).catch(toastError);
  return card(
    t("next.title"),
    { key: "next" },
    first,
    others.length > 0 && h("ul.list", null, others.slice(0, TOURNAMENTS_OFFERED).map(tournamentRow)),
    button(t("home.match"), quickMatch, { icon: "bolt", once: true }),
  );
}
