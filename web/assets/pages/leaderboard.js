// The best-rated players of a variant, of all time or of the last few hours.

import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { findMatch } from "../lib/match.js";
import { VARIANTS } from "../lib/variants.js";
import { followSelf } from "../me/self.js";
import { button, chips, iconButton } from "../ui/controls.js";
import { downloadLink } from "../ui/download.js";
import { person } from "../ui/face.js";
import { ratingOf, recordOf, table } from "../ui/lists.js";
import { moderate } from "../ui/moderate.js";
import { variantChips } from "../ui/options.js";
import { failure, loading, redraw, show, toastError } from "../ui/shell.js";

const TONIGHT_HOURS = 12;
const address = new URLSearchParams(location.search);
const inAddress = address.get("variant") ?? "";
const initial = { variant: VARIANTS[/** @type {Wire.Variant} */ (inAddress)] ? inAddress : "", tonight: address.has("tonight") };

/** @typedef {{ variant: string, tonight: boolean }} Choice With variant "", the server picks. */

/**
 * @typedef {object} Page
 * @property {Choice} wanted is the leaderboard that the viewer has picked
 * @property {Choice} shown is what `board` was asked for with, and lags behind during a request
 * @property {Wire.Leaderboard | null} board is the leaderboard on the screen
 * @property {unknown} problem is why the wanted leaderboard could not be loaded
 */

/** @type {Page} */
const page = { wanted: initial, shown: initial, board: null, problem: null };

/** @param {Choice} choice */
const queryOf = ({ variant, tonight }) => `variant=${variant}${tonight ? `&hours=${TONIGHT_HOURS}` : ""}`;

async function load() {
  const asked = page.wanted;
  const path = `leaderboard?limit=100&${queryOf(asked)}`;
  whenChanged(path, load);
  try {
    /** @type {Wire.Leaderboard} */
    const answer = await api("GET", path);
    if (asked !== page.wanted) return;
    page.board = answer;
    page.shown = asked;
    page.problem = null;
  } catch (error) {
    if (!page.board || page.shown !== page.wanted) page.problem = error;
  }
  redraw();
}

/**
 * Switches to another leaderboard. The address keeps the choice, for Back and for links.
 * @param {Partial<Choice>} change
 */
function choose(change) {
  page.wanted = { ...page.wanted, ...change };
  history.replaceState(null, "", `${location.pathname}?variant=${page.wanted.variant}${page.wanted.tonight ? "&tonight" : ""}`);
  load();
}

/** What stands in for a leaderboard that has no players. @param {Wire.Variant} variant */
const empty = (variant) => [
  h("p", null, t(page.shown.tonight ? "leaderboard.emptyTonight" : "leaderboard.empty")),
  // A custom game needs a size, which is chosen at home.
  !VARIANTS[variant].sideLimits &&
    button(t("home.match"), () => findMatch({ variant }).catch(toastError), { icon: "bolt", kind: "primary" }),
];

/** @param {Wire.Rating} who */
const manageButton = (who) =>
  iconButton("more", t("host.manage", { name: who.name }), () => moderate(who, load), { kind: "quiet" });

followSelf();
show(() => {
  const { board, problem, wanted, shown } = page;
  if (problem) return failure(t("app.missing"), problem);
  if (!board) return loading(t("app.loading"));
  const rows = board.players.map((rating, index) => ({
    key: rating.player,
    props: { "data-me": rating.player === me.player },
    cells: [
      index + 1,
      h("a", { href: `p/${rating.player}` }, person(rating)),
      h("b", null, ratingOf(rating)),
      [recordOf(rating), hostToken() && manageButton(rating)],
    ],
  }));
  const ranking = [
    table(["table.rank", "table.name", "table.rating", "table.record"], rows),
    downloadLink("a.button", `api/v1/leaderboard.csv?${queryOf({ ...shown, variant: board.variant })}`, t("table.csv")),
  ];
  return {
    title: t("leaderboard.title"),
    main: h(
      ".sheet",
      null,
      h("h1", null, t("leaderboard.title")),
      variantChips(/** @type {Wire.Variant} */ (wanted.variant || board.variant), (variant) => choose({ variant })),
      chips("period", t("leaderboard.period"), /** @type {const} */ (["always", "tonight"]), {
        chosen: wanted.tonight ? "tonight" : "always",
        label: (period) => t(`leaderboard.${period}`),
        onChoose: (period) => choose({ tonight: period === "tonight" }),
      }),
      h("section.card", null, rows.length > 0 ? ranking : empty(board.variant)),
      h("p.muted", null, t(shown.tonight ? "leaderboard.howTonight" : "leaderboard.how", { n: TONIGHT_HOURS })),
    ),
  };
});
load();
