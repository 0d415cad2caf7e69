// The form that starts an evening: which game, for how long, and in how many teams.

import { api } from "../lib/api.js";
import { durationOf, fairOpening } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { button, card, checkbox, chips } from "../ui/controls.js";
import { GameChoice } from "../ui/options.js";
import { andRedraw, toastError } from "../ui/shell.js";

const game = new GameChoice();
const chosen = { minutes: "15", teams: "0", picks: false, best: "0" };
const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));

function begin() {
  const count = Number(chosen.teams);
  const teams = count > 0 && {
    teams: t("teams.names").split(" ").slice(0, count),
    pick_teams: chosen.picks,
    team_best: Number(chosen.best),
  };
  /**
   * The new evening's options. It is unrated, as first games should not move a rating.
   * @type {Wire.TournamentOptions}
   */
  const options = {
    name: t("evening.name"),
    options: game.options,
    openings: fairOpening(game.variant),
    duration_ms: Number(chosen.minutes) * 60_000,
    unrated: true,
    ...teams,
  };
  return api("POST", "evenings", options, hostToken()).then(() => scrollTo(0, 0), toastError);
}

/** @param {Wire.RemoteScreen} settings */
export const eveningForm = (settings) =>
  card(
    t("evening.start"),
    null,
    game.fields(false),
    chips("minutes", t("evening.length"), ["5", "10", "15", "20", "30"], {
      chosen: chosen.minutes,
      label: (minutes) => durationOf(Number(minutes) * 60_000),
      onChoose: (minutes) => choose({ minutes }),
    }),
    h("small", null, t("evening.lengthHow")),
    chips("teams", t("teams.title"), ["0", "2", "3", "4"], {
      chosen: chosen.teams,
      label: (n) => (n === "0" ? t("teams.none") : t("teams.count", { n })),
      onChoose: (teams) => choose({ teams }),
    }),
    chosen.teams !== "0" && h("details.card", null, h("summary", null, t("evening.more")), h(".stack", null, teamRules())),
    serverSettings(settings),
    button(t("evening.open"), begin, { kind: "primary big", once: true }),
  );

const teamRules = () => [
  checkbox(t("teams.pick"), chosen.picks, (picks) => choose({ picks })),
  chips("best", t("teams.whoCounts"), ["0", "3", "5", "10"], {
    chosen: chosen.best,
    label: (n) => (n === "0" ? t("teams.everyone") : t("teams.best", { n })),
    onChoose: (best) => choose({ best }),
  }),
];

/**
 * The tick boxes for approving names and for chat. Both apply to the whole server, at once.
 * @param {{ approve_names: boolean, chat: boolean }} settings
 */
export function serverSettings({ approve_names, chat }) {
  /** @param {Wire.HostSettings} change */
  const changeSettings = (change) => api("PATCH", "host", change, hostToken()).catch(toastError);
  return [
    checkbox(t("evening.approves"), approve_names, (approve_names) => changeSettings({ approve_names })),
    checkbox(t("host.chat"), chat, (chat) => changeSettings({ chat })),
  ];
}
