// The home page's ways to start a game. Each is one tap, and uses the options that are chosen.

import { readCopiedMoves } from "../lib/copied_moves.js";
import { clockName, fairOpening } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { creatorToken } from "../lib/identity.js";
import { gamesClimbed, levelIn, nextLevel } from "../lib/ladder.js";
import { lastGame } from "../lib/last_game.js";
import { isNewTo } from "../lib/learnt.js";
import { findMatch } from "../lib/match.js";
import { rivalList } from "../me/rivals.js";
import { enterNewRoom } from "../me/rooms.js";
import { self } from "../me/self.js";
import { button, card, checkbox, chips } from "../ui/controls.js";
import { face } from "../ui/face.js";
import { openLesson } from "../ui/lesson.js";
import { GameChoice, levelChips } from "../ui/options.js";
import { andRedraw, redraw, toastError } from "../ui/shell.js";
import { carryOn } from "./carry_on.js";

/** Whom a room with friends is for. @typedef {"pair" | "winner_stays" | "crowd"} Company */

const game = new GameChoice();
game.choose(lastGame() ?? gamesClimbed().pop() ?? game.game);
const extras = {
  /** The bot's level. Null means the level above the strongest that the player has beaten. */
  level: /** @type {Wire.Level | null} */ (null),
  moves: "",
  /** The mark that made the first of the moves. */
  first: /** @type {Wire.Mark} */ ("O"),
  company: /** @type {Company} */ ("pair"),
  opener: "you",
  listed: false,
  rated: false,
};
// The history keeps the choices for Back and a reload, even if the browser has not kept the page.
Object.assign(game, history.state?.game);
Object.assign(extras, history.state?.extras);
addEventListener("change", () => history.replaceState({ game: { ...game }, extras }, ""));

let starting = false;
addEventListener("pageshow", () => {
  starting = false;
  redraw(); // a bot may have been beaten since
});

/**
 * Wraps a function that starts a game, so that no button starts another unless the first fails.
 * @param {() => Promise<void>} go
 */
const unlessStarting = (go) => async () => {
  if (starting) return;
  starting = true;
  await go().catch((error) => {
    starting = false;
    toastError(error);
  });
};

const chosenLevel = () => levelIn(game.game, extras.level ?? nextLevel(game.game));

/** Whether the game will be rated. A game that begins with typed moves never is. */
const isRated = () => extras.rated && !extras.moves.trim();

/** @param {boolean | undefined} rated @returns {Wire.NewRoom} */
const chosenGame = (rated) =>
  rated ? { ...game.options, opening: fairOpening(game.variant) } : { ...game.options, moves: extras.moves, first: extras.first };

/** @param {Wire.Options} options */
const openRoom = (options) =>
  unlessStarting(() => enterNewRoom({ ...chosenGame(options.rated), listed: extras.listed, ...options }, creatorToken()));

export function carryOnButtons() {
  const options = { ...game.options, opponent: /** @type {const} */ ("bot"), level: nextLevel(game.game) };
  return carryOn(
    game.game,
    unlessStarting(() => enterNewRoom(options)),
  );
}

export const gameChoice = () => [
  game.pictures(),
  h("p.idea", null, game.rules, " ", h("a", { href: `learn/${game.variant}` }, t("lesson.offer"))),
  game.sizeFields(),
];

/**
 * Runs `go`, after the variant's lesson if the player is new to the variant. A quick match cannot
 * wait for a lesson, so the lesson comes before the search.
 * @param {() => void} go
 */
function afterLesson(go) {
  if (!isNewTo(game.variant)) return go();
  openLesson(game.variant, { done: t("home.match"), onDone: go }).catch(go);
}

export function startButtons() {
  const [level, rated, { company }] = [chosenLevel(), isRated(), extras];
  /** @type {Record<Company, Wire.Options>} */
  const withFriends = {
    pair: { rated },
    winner_stays: { rated, rotation: "winner_stays" },
    crowd: { opponent: "crowd", clock: undefined },
  };
  const opponent_opens = extras.opener === "they";
  const quickMatch = unlessStarting(() => findMatch(game.options));
  return h(
    ".start",
    { role: "group", "aria-labelledby": "whom" },
    h("h2", { id: "whom" }, t("home.whom")),
    button(t(company === "pair" ? "home.friend" : `home.${company}`), openRoom({ ...withFriends[company], opponent_opens }), {
      icon: "friend",
      kind: "primary big",
      once: true,
    }),
    button(t("home.match"), () => afterLesson(quickMatch), { icon: "bolt", once: true, off: extras.moves.trim() !== "" }),
    button([face({ bot: level }), t("home.bot")], openRoom({ opponent: "bot", level, opponent_opens }), { once: true }),
    button(t("home.local"), openRoom({ opponent: "local" }), { icon: "device", once: true }),
  );
}

/** The player's rivals. A challenge from this card is for the game chosen on the page. */
export function rivalsCard() {
  const rivals = self()?.own?.rivals;
  const options = { ...chosenGame(isRated()), rated: isRated(), opponent_opens: extras.opener === "they" };
  return rivals && card(t("rival.title"), null, rivalList(rivals, options));
}

/**
 * Takes the moves that were typed. If they were copied from a replay, their game and opener are
 * chosen, and only the moves stay in the field.
 * @param {HTMLInputElement} field
 */
function takeMoves(field) {
  const copied = readCopiedMoves(field.value);
  if (copied) {
    game.choose(copied.game);
    field.value = copied.moves;
  }
  extras.first = copied?.first ?? (field.value.trim() ? extras.first : "O");
  extras.moves = field.value;
  redraw();
}

export function gameOptions() {
  const set = andRedraw((/** @type {Partial<typeof extras>} */ change) => Object.assign(extras, change));
  const movesField = {
    value: extras.moves,
    placeholder: t("options.movesHint"),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: (/** @type {Event} */ { target }) => takeMoves(/** @type {HTMLInputElement} */ (target)),
  };
  return h(
    "details.card.options",
    null,
    h(
      "summary",
      null,
      h("span.grow", null, t("options.more")),
      h("span.muted", null, extras.moves.trim() ? t("options.setUp") : clockName(game.options.clock)),
    ),
    h(
      ".stack",
      null,
      game.clockField(),
      levelChips(game.game, chosenLevel(), (level) => set({ level })),
      chips("company", t("options.company"), /** @type {const} */ (["pair", "winner_stays", "crowd"]), {
        chosen: extras.company,
        label: (company) => t(`company.${company}`),
        onChoose: (company) => set({ company }),
      }),
      extras.company !== "pair" && h("p.muted", null, t(`company.${extras.company}.how`)),
      chips("opener", t("options.opener"), ["you", "they"], {
        chosen: extras.opener,
        label: (opener) => t(opener === "you" ? "options.youOpen" : "options.theyOpen"),
        onChoose: (opener) => set({ opener }),
      }),
      h("label.field", null, t("options.moves"), h("input", movesField)),
      checkbox(t("options.listedDetail"), extras.listed, (listed) => set({ listed })),
      !extras.moves.trim() && checkbox(t("options.ratedDetail"), extras.rated, (rated) => set({ rated })),
    ),
  );
}
