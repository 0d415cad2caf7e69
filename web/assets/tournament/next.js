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

/** @type {Feed<Wire.HomeScreen> | null} */
let lobby = null;

/** @param {Wire.PlaceScreen} place */
export function whatNext({ tournament, status, takes_entries, mine, options, play_off, crowd_room, step }) {
  const hasNoPart = mine ? mine.out || mine.withdrawn : !takes_entries;
  if (status !== "finished" && !hasNoPart) return null;
  lobby ??= new Feed("home", redraw);
  const others = lobby.latest?.tournaments.filter((one) => one.takes_entries && one.tournament !== tournament) ?? [];
  const quickMatch = () =>
    findMatch({ variant: options.variant, clock: options.clock, ...sizeOf(rulesIn(options)) }).catch(toastError);
  return card(
    t("next.title"),
    { key: "next" },
    play_off && h("a.button.primary", { href: `t/${play_off}` }, icon("trophy"), t("playOff.follow")),
    crowd_room &&
      !play_off &&
      step !== "over" &&
      h("a.button.primary", { href: `r/${crowd_room}?back` }, icon("friend"), t("crowd.follow")),
    others.length > 0 && h("ul.list", null, others.slice(0, TOURNAMENTS_OFFERED).map(tournamentRow)),
    button(t("home.match"), quickMatch, { icon: "bolt", once: true }),
  );
}
