// The host's page: getting a party started, the server's settings, its tournaments and rooms, and
// moderation.

import { backupCard } from "../host/backup.js";
import { serverSettings } from "../host/evening_form.js";
import { arrivalTime, awaitPhone, phoneCheck } from "../host/phone_check.js";
import { playerSearch, searchAgain } from "../host/players.js";
import { HostFeed, outageNote } from "../host/sign_in.js";
import { startButtons } from "../host/start_buttons.js";
import { api } from "../lib/api.js";
import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { followInviteAddress } from "../lib/invite_address.js";
import { followSelf } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card, checkbox } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { gameName, isListedItself, tournamentLink } from "../ui/lists.js";
import { changePlayer, moderate } from "../ui/moderate.js";
import { redraw, show, toastError } from "../ui/shell.js";

/** @type {HostFeed<Wire.HostScreen>} */
const hostFeed = new HostFeed("host", () => {
  awaitPhone();
  searchAgain();
});
followInviteAddress(redraw);
// The host is needed here, so a call is followed only at its last chance.
followSelf({ isBusy: () => true });
show(() => hostFeed.screen((view, feed) => ({ title: t("host.title"), main: page(view, outageNote(feed)) })));

/** @param {Wire.HostScreen} view @param {string} problem */
function page(view, problem) {
  const { rooms, tournaments, finished, removed, evening } = view;
  const recent = [...tournaments, ...finished.filter(isListedItself)];
  const first = [phoneCheck(Boolean(evening)), startButtons(evening, arrivalTime() !== null)];
  return h(
    ".sheet.wide.host",
    null,
    h(".heading", null, h("h1", null, t("host.title")), h("p.problem", { role: "alert" }, problem)),
    evening ? first.reverse() : first,
    h(
      ".stack",
      null,
      card(
        t("lobby.tournaments"),
        null,
        recent.length > 0 &&
          h(
            "ul.list",
            null,
            recent.map((one) => tournamentLink(one, t("manage.change"))),
          ),
        h("a.button", { href: "t/new" }, icon("trophy"), t("organise.title")),
        h("a.button.quiet", { href: "tournaments" }, t("past.title")),
        h("a.button.quiet", { href: "season" }, t("season.title")),
      ),
      settings(view, recent),
      backupCard(),
    ),
    h(
      ".stack",
      null,
      card(
        t("host.rooms"),
        null,
        rooms.length > 0
          ? [h("p.muted", null, t("host.tapName")), h("ul.list", null, rooms.map(roomRow))]
          : h("p.muted", null, t("host.noRooms")),
      ),
      playerSearch(),
      removed.length > 0 && card(t("host.removed"), null, h("ul.list", null, removed.map(removedRow))),
    ),
  );
}

/** @param {Wire.HostSettings} change */
const changeSettings = (change) => api("PATCH", "host", change, hostToken()).catch(toastError);

/** @param {Wire.HostScreen} view @param {Wire.TournamentSummary[]} recent */
function settings({ wall, chat, approve_names, guests_list_tournaments, generated_names }, recent) {
  const choices = new Map([["", t("host.wallChooses")]]);
  for (const one of recent) choices.set(one.tournament, `${titleOf(one)} (${one.tournament})`);
  if (!choices.has(wall)) choices.set(wall, wall);
  const options = [...choices].map(([code, label]) => h("option", { key: code, value: code, ".selected": code === wall }, label));
  /** @param {Event} event */
  const onchange = (event) => changeSettings({ wall: /** @type {HTMLSelectElement} */ (event.target).value });
  return card(
    t("host.settings"),
    null,
    h("label.field", null, t("host.wall"), h("select", { onchange, autocomplete: "off" }, options)),
    serverSettings({ approve_names, chat }),
    checkbox(t("host.guestsList"), guests_list_tournaments, (guests_list_tournaments) =>
      changeSettings({ guests_list_tournaments }),
    ),
    checkbox(t("host.generatedNames"), generated_names, (generated_names) => changeSettings({ generated_names })),
  );
}

/** @param {Wire.RoomRow} room */
function roomRow(room) {
  const { O, X } = room.players;
  const people = [O, X?.player === O?.player ? null : X].map(
    (who) => who && !who.bot && !who.crowd && button(person(who), () => moderate(who, searchAgain), { kind: "quiet named" }),
  );
  const close = () =>
    ask({ title: t("host.closeSure", { code: room.room }), confirm: t("host.close") }, () =>
      api("DELETE", `rooms/${room.room}`, undefined, hostToken()),
    );
  const link = h("a.grow", { href: `r/${room.room}?watch` }, h("b", null, room.room), h("small", null, gameName(room)));
  return h("li", { key: room.room }, h(".wraps", null, link, people, button(t("host.close"), close)));
}

/** @param {Wire.Player} who */
function removedRow({ player, name }) {
  const restore = () => changePlayer(player, { removed: false }).catch(toastError);
  return h(
    "li",
    { key: player },
    h("div", null, h("span.grow", null, userText(name || player)), button(t("host.restore"), restore)),
  );
}
