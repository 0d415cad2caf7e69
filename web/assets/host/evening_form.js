// The form that starts an evening: its name, its games, its length and its teams.

import { api } from "../lib/api.js";
import { durationOf, fairOpening, rulesIn, rulesOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken } from "../lib/identity.js";
import { VARIANTS } from "../lib/variants.js";
import { button, card, checkbox, chips } from "../ui/controls.js";
import { andRedraw, toastError } from "../ui/shell.js";
import { variantPicture } from "../ui/variant_picture.js";

/** @type {Wire.Variant[]} */
export const USUAL_GAMES = ["classic", "vanishing", "misere"];

/** The games on offer, in the order in which an evening plays them. A custom board is not one. */
const GAMES = /** @type {Wire.Variant[]} */ ([...new Set([...USUAL_GAMES, ...Object.keys(VARIANTS)])]).filter(
  (variant) => !VARIANTS[variant].sideLimits,
);
const LENGTHS = ["5", "10", "15", "20", "30"];
const TEAM_COUNTS = ["0", "2", "3", "4"];
const TEAM_BESTS = ["0", "3", "5", "10"];

/**
 * @typedef {object} Choices
 * @property {string} name
 * @property {Wire.Variant[]} games
 * @property {string} minutes
 * @property {string} teams how many
 * @property {boolean} picks whether guests pick their team
 * @property {string} best how many of a team count, or "0" for all
 * @property {boolean} counts whether the evening counts in the season
 */

/** What the host has changed on this page. @type {Partial<Choices>} */
const changed = {};
const choose = andRedraw((/** @type {Partial<Choices>} */ change) => Object.assign(changed, change));

/**
 * Returns the last evening's choices, as far as the form offers them, and otherwise the usual ones.
 * @param {Wire.TournamentOptions | undefined} last
 * @returns {Choices}
 */
function remembered(last) {
  /** @param {string[]} offered @param {number | undefined} value @param {string} usual */
  const among = (offered, value, usual) => (offered.includes(String(value)) ? String(value) : usual);
  const played = last?.variants ?? [last?.options?.variant];
  const games = GAMES.filter((variant) => played.includes(variant));
  return {
    name: last?.name || t("evening.name"),
    games: games.length > 0 ? games : USUAL_GAMES,
    minutes: among(LENGTHS, (last?.duration_ms ?? 0) / 60_000, "15"),
    teams: among(TEAM_COUNTS, last?.teams?.length, "0"),
    picks: Boolean(last?.pick_teams),
    best: among(TEAM_BESTS, last?.team_best, "0"),
    counts: true,
  };
}

/** @param {Choices} chosen */
function begin({ name, games, minutes, teams, picks, best, counts }) {
  const [variant] = games;
  /**
   * The evening is unrated, as first games should not move a rating.
   * @type {Wire.EveningOptions}
   */
  const options = {
    name: name.trim() || t("evening.name"),
    ...(games.length > 1 ? { variants: games } : { options: { variant }, openings: fairOpening(variant) }),
    ...(teams !== "0" && {
      teams: t("teams.names").split(" ").slice(0, Number(teams)),
      pick_teams: picks,
      team_best: Number(best),
    }),
    duration_ms: Number(minutes) * 60_000,
    unrated: true,
    off_season: !counts,
  };
  return api("POST", "evenings", options, hostToken()).then(() => {
    delete changed.counts; // each evening counts unless the host says otherwise
    scrollTo(0, 0);
  }, toastError);
}

/** @param {Wire.RemoteScreen} frame */
export function eveningForm(frame) {
  const chosen = { ...remembered(frame.choices), ...changed };
  /** @param {Event} event */
  const oninput = (event) => choose({ name: /** @type {HTMLInputElement} */ (event.target).value });
  return card(
    t("evening.start"),
    { key: "form" },
    h(
      "label.field",
      null,
      t("evening.itsName"),
      h("input", { ".value": chosen.name, oninput, dir: "auto", autocomplete: "off" }),
    ),
    gameTiles(chosen.games),
    chips("minutes", t("evening.length"), LENGTHS, {
      chosen: chosen.minutes,
      label: (minutes) => durationOf(Number(minutes) * 60_000),
      onChoose: (minutes) => choose({ minutes }),
    }),
    h("small", null, t("evening.lengthHow")),
    chips("teams", t("teams.title"), TEAM_COUNTS, {
      chosen: chosen.teams,
      label: (n) => (n === "0" ? t("teams.none") : t("teams.count", { n })),
      onChoose: (teams) => choose({ teams }),
    }),
    chosen.teams !== "0" && h("details.card", null, h("summary", null, t("evening.more")), h(".stack", null, teamRules(chosen))),
    checkbox(t("season.counts"), chosen.counts, (counts) => choose({ counts })),
    serverSettings(frame),
    button(t("evening.open"), () => begin(chosen), {
      kind: "primary big open-doors",
      once: true,
      off: chosen.games.length === 0,
    }),
  );
}

/** A tile for each game, of which the host ticks one or more. @param {Wire.Variant[]} games */
function gameTiles(games) {
  /** @param {Wire.Variant} variant */
  function tile(variant) {
    const onchange = () => choose({ games: GAMES.filter((one) => games.includes(one) !== (one === variant)) });
    const box = h("input", {
      type: "checkbox",
      value: variant,
      autocomplete: "off",
      ".checked": games.includes(variant),
      onchange,
    });
    return h("label", null, box, h("span", null, variantPicture(variant), t(`variant.${variant}`)));
  }
  const about = games.length === 1 ? rulesOf(rulesIn({ variant: games[0] })) : t(games.length > 1 ? "mix.how" : "mix.none");
  return [
    h(".gallery", null, h("fieldset.chips", null, h("legend", null, t("mix.games")), GAMES.map(tile))),
    h("small", null, about),
  ];
}

/** @param {Choices} chosen */
const teamRules = ({ picks, best }) => [
  checkbox(t("teams.pick"), picks, (picks) => choose({ picks })),
  chips("best", t("teams.whoCounts"), TEAM_BESTS, {
    chosen: best,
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
