import { api } from "../lib/api.js";
import { h, userText } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { shareURL } from "../lib/links.js";
import { browserStorage } from "../lib/storage.js";
import { ask } from "../ui/ask.js";
import { button, card, checkbox } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { gameName, tournamentLink } from "../ui/lists.js";
import { changePlayer, moderate } from "../ui/moderate.js";
import { linkToCopy, qrCode } from "../ui/share.js";
import { deadEnd, loading, redraw, show, toastError } from "../ui/shell.js";

const REFRESH_MS = 1500;

/** @type {Wire.HostView | null} */
let view = null;
/** @type {unknown} */
let problem = null;
let token = hostToken();

function takeTokenFromLink() {
  token = location.hash.slice(1) || token;
  // The laptop may be on the projector, so the token does not stay in the address bar.
  history.replaceState(null, "", location.pathname);
  refresh();
}

async function refresh() {
  try {
    view = await api("GET", "host", undefined, token);
    browserStorage.set("hostToken", token);
    problem = null;
  } catch (error) {
    problem = error;
  }
  redraw();
}

const isRefused = () => ["forbidden", "bad_token"].includes(/** @type {Wire.Error} */ (problem)?.code);

show(() => {
  if (isRefused()) return deadEnd(t("host.refused"), t("host.refusedDetail"));
  if (!view) return loading(problem ? explain(problem) : t("app.loading"));
  return { title: t("host.title"), main: page(view) };
});
takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);
setInterval(() => isRefused() || document.hidden || refresh(), REFRESH_MS);

/** @param {Wire.HostView} view */
function page({ chat, rooms, tournaments, removed }) {
  /** @param {boolean} chat */
  const allowChat = (chat) => api("PATCH", "host", { chat }, token).then(refresh, toastError);
  return h(
    ".sheet.wide",
    null,
    h(".heading", null, h("h1", null, t("host.title")), h("p.problem", { role: "alert" }, problem ? explain(problem) : "")),
    h(
      ".stack",
      null,
      card(
        t("lobby.tournaments"),
        null,
        tournaments.length > 0 &&
          h(
            "ul.list",
            null,
            tournaments.map((one) => tournamentLink(one, t("manage.change"))),
          ),
        h("a.button.primary", { href: "t/new" }, icon("trophy"), t("organise.title")),
      ),
      card(
        t("host.rooms"),
        null,
        rooms.length > 0
          ? [h("p.muted", null, t("host.tapName")), h("ul.list", null, rooms.map(roomRow))]
          : h("p.muted", null, t("host.noRooms")),
      ),
      removed.length > 0 && card(t("host.removed"), null, h("ul.list", null, removed.map(removedRow))),
    ),
    card(
      t("host.party"),
      null,
      qrCode("qr.png"),
      linkToCopy(t("invite.link"), shareURL("")),
      h("a.button", { href: "wall" }, icon("screen"), t("wall.title")),
      checkbox(t("host.chat"), chat, allowChat),
    ),
  );
}

/** @param {Wire.RoomSummary} room */
function roomRow(room) {
  const { O, X } = room.players;
  const people = [O, X?.player === O?.player ? null : X].map(
    (who) => who && !who.bot && button(userText(who.name), () => moderate(who), { kind: "quiet person" }),
  );
  const close = () =>
    ask({ title: t("host.closeSure", { code: room.room }), confirm: t("host.close") }, () =>
      api("DELETE", `rooms/${room.room}`, undefined, token).then(refresh),
    );
  const link = h("a.grow", { href: `r/${room.room}?watch` }, h("b", null, room.room), h("small", null, gameName(room)));
  return h("li", { key: room.room }, h(".wraps", null, link, people, button(t("host.close"), close)));
}

/** @param {Wire.Player} who */
function removedRow({ player, name }) {
  const restore = () => changePlayer(player, { removed: false, name: "" }).then(refresh, toastError);
  return h(
    "li",
    { key: player },
    h("div", null, h("span.grow", null, userText(name || player)), button(t("host.restore"), restore)),
  );
}
