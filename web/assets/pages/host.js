// The host's page: the server's settings, its tournaments and rooms, and moderation.

import { serverSettings } from "../host/evening_form.js";
import { playerSearch, searchAgain } from "../host/players.js";
import { api } from "../lib/api.js";
import { titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { shareURL } from "../lib/links.js";
import { browserStorage } from "../lib/storage.js";
import { followSelf } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card, checkbox } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { icon } from "../ui/icons.js";
import { gameName, tournamentLink } from "../ui/lists.js";
import { changePlayer, moderate } from "../ui/moderate.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { deadEnd, loading, openMenu, redraw, show, toastError } from "../ui/shell.js";

/** The host's token. It is stored in the browser only once the server has accepted it. */
let token = tokenInLink() || hostToken();

/** @type {Feed<Wire.HostScreen>} */
const feed = new Feed("host", update, () => ({ token }));

/** Takes the host's token out of the address's fragment. Returns "" if there is none. */
function tokenInLink() {
  const found = location.hash.slice(1);
  // The laptop may be on the projector, so the token does not stay in the address bar.
  history.replaceState(null, "", location.pathname);
  return found;
}

function update() {
  if (feed.connection === "online") {
    browserStorage.set("hostToken", token);
    searchAgain();
  }
  redraw();
}

addEventListener("hashchange", () => {
  token = tokenInLink() || token;
  feed.follow();
});

const problem = () => (feed.connection === "offline" ? explain(feed.refusal) : "");

// The host is needed here, so a call is followed only at its last chance.
followSelf({ isBusy: () => true });
show(() => {
  if (feed.connection === "ended") return deadEnd(t("host.refused"), t("host.refusedDetail"));
  if (!feed.latest) return loading(problem() || t("app.loading"));
  return { title: t("host.title"), main: page(feed.latest) };
});

/** @param {Wire.HostScreen} view */
function page(view) {
  const { rooms, tournaments, finished, removed } = view;
  const recent = [...tournaments, ...finished];
  return h(
    ".sheet.wide",
    null,
    h(".heading", null, h("h1", null, t("host.title")), h("p.problem", { role: "alert" }, problem())),
    h(
      ".stack",
      null,
      card(
        t("evening.title"),
        { "data-urgent": true },
        h("p.muted", null, t("evening.pitch")),
        h("a.button.primary.big", { href: "remote" }, t(view.is_evening_on ? "evening.back" : "evening.start")),
        button(t("evening.usePhone"), () => showHostCode().catch(toastError), { icon: "device", once: true }),
      ),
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
      ),
      settings(view, recent),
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
    card(
      t("host.party"),
      null,
      qrCode("qr.png"),
      linkToShare(t("invite.link"), shareURL("")),
      h("a.button", { href: "wall" }, icon("screen"), t("wall.title")),
    ),
  );
}

/** Shows a QR code of the host's link, with which a phone becomes the remote. */
async function showHostCode() {
  /** @type {string} */
  const src = await api("GET", "../screens/host-qr", undefined, token);
  openMenu(t("evening.usePhone"), h("p", null, t("evening.usePhoneHow")), h("img.qr.secret", { src, alt: t("share.qr") }));
}

/** @param {Wire.HostSettings} change */
const changeSettings = (change) => api("PATCH", "host", change, token).catch(toastError);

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
      api("DELETE", `rooms/${room.room}`, undefined, token),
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
