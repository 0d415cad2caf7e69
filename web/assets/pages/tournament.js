import { durationOf, rulesOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject, shareURL } from "../lib/links.js";
import { followSelf } from "../me/self.js";
import { myPlace } from "../tournament/entry.js";
import { management } from "../tournament/manage.js";
import { noTournament } from "../tournament/missing.js";
import { results, tablesFeed } from "../tournament/results.js";
import { card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { gameName, progressOf } from "../ui/lists.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { loading, redraw, show } from "../ui/shell.js";

/** @type {Feed<Wire.PlaceScreen>} */
const feed = new Feed(() => `tournaments/${pageSubject()}/place?player=${me.player}`, redraw);
/** The player whom the feeds were asked about. On a first visit the public id is not known yet. */
let viewer = me.player;

function followViewer() {
  if (viewer === me.player) return;
  viewer = me.player;
  feed.socket.reconnect();
  tablesFeed.socket.reconnect();
}

followSelf({ onChange: followViewer, isWaitingRoom: () => true });

const isOffline = () => [feed, tablesFeed].some(({ socket }) => socket.connection === "offline");

show(() => {
  const { latest, socket } = feed;
  if (socket.connection === "ended") return noTournament(socket.refusal);
  if (!latest) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  return { title: `\u2068${titleOf(latest)}\u2069`, main: page(latest) };
});

/** @param {Wire.PlaceScreen} tournament */
function page(tournament) {
  const { tournament: code, format, options, champion } = tournament;
  return h(
    ".sheet.wide",
    null,
    h(
      ".heading",
      null,
      h("h1", null, userText(titleOf(tournament))),
      h("p.muted", null, `${t(`format.${format}`)} · ${gameName(options)}`),
      h("p", { "aria-live": "polite" }, h("b", null, isOffline() ? t("room.offline") : progressOf(tournament))),
    ),
    h(
      ".stack",
      null,
      champion && h(".champion", null, icon("trophy"), h("h2", null, phrase("tournament.champion", { name: champion }))),
      myPlace(tournament),
      results(tournament),
    ),
    h(
      ".stack",
      null,
      management(tournament),
      card(
        t("tournament.share"),
        null,
        qrCode(`tournaments/${code}/qr.png`),
        linkToShare(t("invite.link"), shareURL(`t/${code}`)),
      ),
      rules(tournament),
    ),
  );
}

/** @param {Wire.PlaceScreen} tournament */
function rules({ format, options, no_show_ms }) {
  const lines = [
    rulesOf({ variant: "classic", width: 0, height: 0, k: 0, ...options }),
    t(`how.${format}`),
    t(`how.${format}.ties`),
    t("how.noShow", { time: durationOf(no_show_ms) }),
  ];
  return card(
    t("how.title"),
    null,
    lines.map((line) => h("p.muted", null, line)),
  );
}
