// The ways to start a game. Each is one tap, with whatever options are set.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, checkbox, chips } from "../ui/controls.js";
import { GameChoice } from "../ui/options.js";
import { andRedraw, toastError } from "../ui/shell.js";

const game = new GameChoice();
const extras = { level: /** @type {Wire.Level} */ ("medium"), listed: false, rated: false };
let starting = false;

/** @param {string} route @param {Wire.Options} options */
async function start(route, options) {
  if (starting) return; // a double tap makes one room
  starting = true;
  try {
    /** @type {Wire.Invite} */
    const { room } = await api("POST", route, { ...game.options, ...options });
    location.assign(`r/${room}`);
  } catch (error) {
    toastError(error);
  } finally {
    starting = false;
  }
}

export function startButtons() {
  const { level, listed, rated } = extras;
  return h(
    ".start",
    null,
    button(t("home.friend"), () => start("rooms", { listed, rated }), { icon: "friend", kind: "primary big" }),
    button(t("home.bot"), () => start("rooms", { listed, opponent: "bot", level }), { icon: "bot" }),
    button(t("home.local"), () => start("rooms", { listed, opponent: "local" }), { icon: "device" }),
  );
}

export function gameOptions() {
  const set = andRedraw((/** @type {Partial<typeof extras>} */ change) => Object.assign(extras, change));
  return h(
    "details.card.options",
    null,
    h("summary", null, h("span.grow", null, t("options.title")), h("span.muted", null, game.summary)),
    h(
      ".stack",
      null,
      game.fields(),
      chips("level", t("options.level"), /** @type {const} */ (["easy", "medium", "hard"]), {
        chosen: extras.level,
        label: (level) => t(`level.${level}`),
        onChoose: (level) => set({ level }),
      }),
      checkbox(t("options.listedDetail"), extras.listed, (listed) => set({ listed })),
      checkbox(t("options.ratedDetail"), extras.rated, (rated) => set({ rated })),
    ),
  );
}
