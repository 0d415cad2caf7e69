// The player's own page: their puzzles, ladders, ratings, evenings and games, and last their
// devices.

import { calendar, streakInWords } from "../daily/days.js";
import { eveningRow } from "../evening/row.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { refreshProgress } from "../lib/progress.js";
import { arrivalScreen, arriveWith } from "../me/arrival.js";
import { devicesCard, noteDevices } from "../me/devices.js";
import { laddersCard } from "../me/ladders.js";
import { askForNameAndFace } from "../me/name.js";
import { notifyChoice } from "../me/notify_choice.js";
import { rivalList } from "../me/rivals.js";
import { ownRoomRow } from "../me/rooms.js";
import { followSelf, self } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { datedGameList } from "../ui/games.js";
import { ratingCards } from "../ui/lists.js";
import { PagedList } from "../ui/paged.js";
import { redraw, show } from "../ui/shell.js";

/** @type {PagedList<Wire.OwnRoom>} */
const rooms = new PagedList("me/rooms", "rooms");
/** @type {PagedList<Wire.Game>} */
const games = new PagedList("me/games", "games");
/** @type {PagedList<Wire.Rival>} */
const rivals = new PagedList("me/rivals", "rivals");
/** @type {PagedList<Wire.Rival>} */
const hiddenRivals = new PagedList("me/rivals?hidden=true", "rivals");
const lists = [rooms, games, rivals, hiddenRivals];

/**
 * @typedef {object} Page
 * @property {Wire.Rating[]} ratings has the player's rating in each variant
 * @property {Wire.MeScreen | null} shownFor is the frame for which the lists were last read
 */

/** @type {Page} */
const page = { ratings: [], shownFor: null };

/**
 * Fetches the player's rooms, games, rivals and ratings again, unless that was already done for the
 * server's newest frame about the player.
 */
async function refresh() {
  noteDevices();
  if (self() && self() === page.shownFor) return;
  page.shownFor = self();
  for (const list of lists) list.refresh();
  try {
    /** @type {Wire.Profile} */
    const profile = await api("GET", `players/${me.player}`);
    page.ratings = profile.ratings;
  } catch (error) {
    // A player has no profile before their first rated game. Any other failure changes nothing.
    if (/** @type {Wire.Error} */ (error)?.code === "not_found") page.ratings = [];
  }
  redraw();
}

/** Uses the link code or recovery code in the address's fragment, if there is one. */
function useCodeInAddress() {
  const code = new URLSearchParams(`code=${location.hash.slice(1)}`).get("code");
  // A recovery code must not stay in the browser's history.
  history.replaceState(null, "", location.pathname);
  if (code) arriveWith(code);
}

const askForCode = (typed = "") =>
  ask({ title: t("adopt.ask"), confirm: t("adopt.use"), text: typed }, async (code) => {
    arriveWith(code);
  });

const erase = () =>
  ask({ title: t("erase.sure"), confirm: t("erase.confirm"), body: () => h("p", null, t("erase.detail")) }, () =>
    api("DELETE", "me"),
  );

/** @param {Wire.OwnRoom} room */
const roomRow = (room) =>
  ownRoomRow(
    room,
    self()?.calls?.find((call) => call.room === room.room),
  );

/** @param {Wire.OwnRoom[]} list */
const roomList = (list) => (list.length > 0 ? h("ul.list", null, list.map(roomRow)) : h("p.muted", null, t("me.noRooms")));

const puzzlesCard = () =>
  card(
    [t("daily.title"), streakInWords()].filter(Boolean).join(" · "),
    null,
    calendar(),
    h("a.button", { href: "puzzle" }, t("daily.today")),
  );

function sheet() {
  const own = self()?.own;
  return h(
    ".sheet.wide",
    null,
    h(
      ".heading.row",
      null,
      h("h1.grow", null, person({ name: me.name, face: self()?.face })),
      self() && button(t("name.change"), () => askForNameAndFace()),
    ),
    h(".stack", null, laddersCard(), puzzlesCard()),
    h(
      ".stack.lists",
      null,
      page.ratings.length > 0 && ratingCards(page.ratings),
      own?.evenings &&
        card(
          t("evening.yours"),
          null,
          h("ul.list", null, own.evenings.map(eveningRow)),
          h("a.button.quiet", { href: "season" }, t("season.table")),
        ),
      own?.rivals && card(t("rival.title"), null, rivals.show(rivalList)),
      hiddenRivals.hasItems && card(t("rival.hidden"), null, hiddenRivals.show(rivalList)),
      card(t("me.rooms"), null, rooms.show(roomList)),
      card(t("me.history"), null, h("p.muted", null, t("me.private")), games.show(datedGameList)),
      notifyChoice() && card(t("me.calls"), null, notifyChoice()),
      own && devicesCard(own, () => askForCode()),
      self()?.name && button(t("erase.title"), erase, { kind: "quiet" }),
    ),
  );
}

followSelf({ query: "lists", onChange: refresh, isBusy: () => arrivalScreen(askForCode) !== null });
refreshProgress();
addEventListener("pageshow", ({ persisted }) => persisted && refreshProgress());
for (const list of lists) list.follow();
show(() => arrivalScreen(askForCode) ?? { title: t("me.title"), main: sheet() });
addEventListener("hashchange", useCodeInAddress);
useCodeInAddress();
