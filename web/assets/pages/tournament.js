import { api } from "../lib/api.js";
import { durationOf, rulesOf, titleOf } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { Feed } from "../lib/feed.js";
import { explain, phrase, t } from "../lib/i18n.js";
import { me } from "../lib/identity.js";
import { pageSubject, shareURL } from "../lib/links.js";
import { myPlace } from "../tournament/entry.js";
import { management } from "../tournament/manage.js";
import { bracket, entrantTags, matchCard, standings } from "../tournament/tables.js";
import { goToMatch } from "../tournament/travel.js";
import { card } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { gameName, progressOf } from "../ui/lists.js";
import { linkToCopy, qrCode } from "../ui/share.js";
import { deadEnd, loading, redraw, show } from "../ui/shell.js";

/** @type {Feed<Wire.Tournament>} */
const feed = new Feed(`tournaments/${pageSubject()}/ws`, update);

async function update() {
  // If this fails, the next frame or reconnection asks again.
  me.player ||= await api("GET", "me").then(
    (identity) => /** @type {Wire.Identity} */ (identity).player,
    () => "",
  );
  if (feed.latest) goToMatch(feed.latest, me.player);
  redraw();
}

show(() => {
  const { latest, socket } = feed;
  if (socket.connection === "ended") return deadEnd(t("tournament.missing"), t("error.not_found"));
  if (!latest) return loading(socket.connection === "offline" ? explain(socket.refusal) : t("app.connecting"));
  return { title: `\u2068${titleOf(latest)}\u2069`, main: page(latest) };
});

/** @param {Wire.Tournament} tournament */
function page(tournament) {
  const { tournament: code, status, format, options } = tournament;
  return h(
    ".sheet.wide",
    null,
    h(
      ".heading",
      null,
      h("h1", null, userText(titleOf(tournament))),
      h("p.muted", null, `${t(`format.${format}`)} · ${gameName(options)}`),
      h(
        "p",
        { "aria-live": "polite" },
        h("b", null, feed.socket.connection === "online" ? progressOf(tournament) : t("room.offline")),
      ),
    ),
    h(
      ".stack",
      null,
      status === "finished" &&
        h(
          ".champion",
          null,
          icon("trophy"),
          h("h2", null, phrase("tournament.champion", { name: tournament.standings[0]?.name ?? "" })),
        ),
      myPlace(tournament),
      status === "open" ? entrants(tournament) : results(tournament),
    ),
    h(
      ".stack",
      null,
      management(tournament),
      card(
        t("tournament.share"),
        null,
        qrCode(`tournaments/${code}/qr.png`),
        linkToCopy(t("invite.link"), shareURL(`t/${code}`)),
      ),
      rules(tournament),
    ),
  );
}

/** @param {Wire.Tournament} tournament */
const entrants = (tournament) =>
  card(
    t("manage.entrants"),
    null,
    tournament.entrants > 0 ? entrantTags(tournament) : h("p.muted", null, t("tournament.nobody")),
  );

/** @param {Wire.Tournament} tournament */
function results(tournament) {
  const { format, round, matches } = tournament;
  const download = h(
    "a.button",
    { href: `api/v1/tournaments/${tournament.tournament}/standings.csv`, download: true },
    t("table.csv"),
  );
  if (format === "knockout") return card(t("tournament.bracket"), null, bracket(tournament), download);
  const cards = matches.filter((match) => match.round === round).map((match) => matchCard(tournament, match));
  return [
    card(t("tournament.standings"), null, standings(tournament, tournament.standings, me.player), download),
    card(t("round.numbered", { round }), null, h(".matches", null, cards)),
  ];
}

/** @param {Wire.Tournament} tournament */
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
