// What a tournament's page and an evening's page both say about the tournament: what is played, by
// which rules, and how to enter.

import { durationOf, rulesIn, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { shareURL } from "../lib/links.js";
import { button, card } from "../ui/controls.js";
import { gamesName, progressOf } from "../ui/lists.js";
import { linkToShare, qrCode } from "../ui/share.js";
import { openMenu } from "../ui/shell.js";
import { downloads } from "./downloads.js";
import { teamBars } from "./teams.js";

/** @param {Wire.PlaceScreen} tournament */
export const termsOfTournament = ({ format, options, variants, duration_ms }) =>
  [
    t(`format.${format}`),
    duration_ms && durationOf(duration_ms),
    gamesName({ options, variants }),
    !options.rated && t("tournament.unrated"),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Wire.PlaceScreen} tournament */
export const progressNow = (tournament) => (tournament.left_ms === 0 ? t("arena.lastGames") : progressOf(tournament));

/** @param {Wire.PlaceScreen} tournament */
export const teamsCard = ({ teams, status, team_best: n }) =>
  teams &&
  card(
    t("teams.title"),
    null,
    teamBars(teams, status !== "open"),
    h("small", null, n ? t("teams.bestCount", { n }) : t("teams.allCount")),
  );

/** @param {Wire.PlaceScreen} tournament */
function invitation({ tournament, evening: code = tournament, listed }) {
  return [
    qrCode(`tournaments/${code}/qr.png`),
    linkToShare(t("invite.link"), shareURL(`t/${code}`)),
    !listed && h("p.muted", null, t("tournament.unlisted")),
  ];
}

/**
 * Whether the viewer is gathering entrants, and so needs the QR code in sight. Anybody else has
 * just scanned it.
 * @param {Wire.PlaceScreen} tournament
 */
const isInviting = ({ status, organiser, by_host, evening }) =>
  status === "open" && !evening && Boolean(organiser || (by_host && hostToken()));

/** @param {Wire.PlaceScreen} tournament */
export const invitationCard = (tournament) => isInviting(tournament) && card(t("tournament.share"), null, invitation(tournament));

/**
 * The rules, the link and the downloads, each behind a button.
 * @param {Wire.PlaceScreen} tournament
 */
export function moreAbout(tournament) {
  const { tournament: code, status } = tournament;
  const title = t(status === "finished" ? "tournament.shareResults" : "tournament.share");
  return h(
    "nav.row.wraps",
    null,
    button(t("how.title"), () => openMenu(t("how.title"), rules(tournament)), { kind: "quiet", icon: "bulb" }),
    !isInviting(tournament) && button(title, () => openMenu(title, invitation(tournament)), { kind: "quiet", icon: "share" }),
    status !== "open" &&
      button(t("table.downloads"), () => openMenu(t("table.downloads"), downloads(code)), { kind: "quiet", icon: "down" }),
  );
}

/** @param {Wire.PlaceScreen} tournament */
function rules({ format, options, variants, no_show_ms, move_ms, tie_break, bronze, seeding, games_per_match }) {
  const time = durationOf(no_show_ms);
  const lines = [
    ...(variants?.map((variant) => `${t(`variant.${variant}`)} · ${rulesOf(rulesIn({ ...options, variant }))}`) ?? [
      rulesOf(rulesIn(options)),
    ]),
    t(`how.${format}`, { games: games_per_match }),
    seeding === "rating" && t("how.seeded"),
    bronze && t("how.bronze"),
    t(`how.${format}.ties`),
    tie_break &&
      tie_break !== options.variant &&
      `${t("how.tieBreak", { game: t(`variant.${tie_break}`) })} ${t(`rules.${tie_break}`)}`,
    move_ms
      ? t("how.pace", { time, move: durationOf(move_ms) })
      : t(format === "arena" ? "how.arena.absence" : "how.noShow", { time }),
  ];
  return lines.map((line) => line && h("p", null, line));
}
