// The form that creates a tournament.

import { api } from "../lib/api.js";
import { durationOf, fairOpening } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { creatorToken } from "../lib/identity.js";
import { goInstead } from "../lib/navigation.js";
import { followSelf } from "../me/self.js";
import { KnockoutChoice } from "../tournament/knockout_choice.js";
import { checkbox, chips, form } from "../ui/controls.js";
import { GameChoice } from "../ui/options.js";
import { andRedraw, show, toast, toastError } from "../ui/shell.js";

const game = new GameChoice();
const knockout = new KnockoutChoice();
const chosen = {
  format: /** @type {Wire.Format} */ ("arena"),
  duration: "900000",
  rounds: "0",
  noShow: "180000",
  games: "2",
  pauses: true,
  byRating: false,
  rated: true,
  listed: true,
};
const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));
/** Set while a tournament is being created, so that a double tap makes only one. */
let creating = false;

/** @returns {Wire.TournamentOptions} */
function optionsOfFormat() {
  const { format, duration, rounds, noShow, byRating } = chosen;
  if (format === "arena") return { duration_ms: Number(duration) };
  const match = { no_show_ms: Number(noShow), games_per_match: Number(chosen.games), pause_ms: chosen.pauses ? undefined : 0 };
  if (format === "round_robin") return match;
  const own = format === "swiss" ? { rounds: Number(rounds) } : knockout.optionsFor(game.variant);
  return { ...match, seeding: byRating ? "rating" : "lot", ...own };
}

/**
 * Creates the tournament and goes to its page. If the server refuses an opening, the toast names
 * the line on which that opening was typed.
 * @param {Record<string, string>} fields
 */
async function create({ name = "", openings: typed = "" }) {
  if (creating) return;
  creating = true;
  const { format, rated, listed } = chosen;
  const lines = [...typed.split(/\r\n?|\n/).entries()].filter(([, line]) => line.trim());
  const openings = lines.length > 0 ? lines.map(([, line]) => line) : fairOpening(game.variant);
  const options = { name: name.trim(), format, unrated: !rated, listed, options: game.options, openings, ...optionsOfFormat() };
  try {
    /** @type {Wire.TournamentInvite} */
    const { tournament } = await api("POST", "tournaments", options, creatorToken());
    goInstead(`t/${tournament}`);
  } catch (error) {
    creating = false;
    const { reason, message = "" } = /** @type {Partial<Wire.Error>} */ (error);
    const [index] = (reason === "bad_moves" && lines[Number(/\d+/.exec(message)) - 1]) || [];
    if (index === undefined) toastError(error);
    else toast(t("organise.badOpening", { n: index + 1 }));
  }
}

/** @param {"duration" | "noShow"} name @param {number[]} minutes */
const timeChips = (name, minutes) =>
  chips(
    name,
    t(`organise.${name}`),
    minutes.map((n) => String(n * 60_000)),
    { chosen: chosen[name], label: (ms) => durationOf(Number(ms)), onChoose: (ms) => choose({ [name]: ms }) },
  );

function fields() {
  const { format } = chosen;
  return [
    chips("format", t("organise.format"), /** @type {const} */ (["arena", "knockout", "swiss", "round_robin"]), {
      chosen: format,
      label: (format) => t(`format.${format}`),
      onChoose: (format) => choose({ format }),
    }),
    h("p.muted", null, t(`how.${format}`, { games: chosen.games })),
    format === "arena" && timeChips("duration", [5, 10, 15, 30, 60]),
    format === "swiss" &&
      chips("rounds", t("organise.rounds"), ["0", "3", "4", "5", "7", "9"], {
        chosen: chosen.rounds,
        label: (rounds) => (rounds === "0" ? t("organise.autoRounds") : rounds),
        onChoose: (rounds) => choose({ rounds }),
      }),
    game.fields(),
    format !== "arena" && timeChips("noShow", [1, 3, 5, 10]),
    format !== "arena" && [
      chips("games", t("organise.games"), ["2", "4", "10", "20", "100"], {
        chosen: chosen.games,
        label: String,
        onChoose: (games) => choose({ games }),
      }),
      checkbox(t("organise.pauses"), chosen.pauses, (pauses) => choose({ pauses })),
    ],
    format === "knockout" && knockout.fields(game.variant),
    (format === "knockout" || format === "swiss") &&
      checkbox(t("organise.byRating"), chosen.byRating, (byRating) => choose({ byRating })),
    checkbox(t("organise.rated"), chosen.rated, (rated) => choose({ rated })),
    checkbox(t("organise.listed"), chosen.listed, (listed) => choose({ listed })),
  ];
}

followSelf();
show(() => ({
  title: t("organise.title"),
  main: h(
    ".sheet",
    null,
    h("h1", null, t("organise.title")),
    form(
      { class: "card" },
      create,
      h(
        "label.field",
        null,
        t("organise.name"),
        h("input", { name: "name", dir: "auto", autocomplete: "off", placeholder: t("organise.nameHint") }),
      ),
      fields(),
      h(
        "details",
        { key: "openings" },
        h("summary", null, t("organise.openings")),
        h(
          "label.field",
          null,
          h("small", null, t("organise.openingsHow")),
          h("textarea", { name: "openings", rows: 4, spellcheck: "false" }),
        ),
      ),
      h("button.button.primary.big", null, t("organise.create")),
    ),
  ),
}));
