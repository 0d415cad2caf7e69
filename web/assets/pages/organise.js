import { api } from "../lib/api.js";
import { durationOf } from "../lib/describe.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { followSelf } from "../me/self.js";
import { chips, form } from "../ui/controls.js";
import { GameChoice } from "../ui/options.js";
import { andRedraw, show, toastError } from "../ui/shell.js";

const game = new GameChoice();
const chosen = { format: /** @type {Wire.Format} */ ("knockout"), rounds: "0", noShow: "180000" };
const choose = andRedraw((/** @type {Partial<typeof chosen>} */ change) => Object.assign(chosen, change));
let creating = false;

/** @param {Record<string, string>} fields */
async function create({ name = "" }) {
  if (creating) return;
  creating = true;
  const { format, rounds, noShow } = chosen;
  /** @type {Wire.TournamentOptions} */
  const options = {
    name: name.trim(),
    format,
    rounds: format === "swiss" ? Number(rounds) : 0,
    no_show_ms: Number(noShow),
    options: game.options,
  };
  try {
    /** @type {Wire.TournamentInvite} */
    const { tournament } = await api("POST", "tournaments", options);
    location.replace(`t/${tournament}`);
  } catch (error) {
    creating = false;
    toastError(error);
  }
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
      chips("format", t("organise.format"), /** @type {const} */ (["knockout", "swiss", "round_robin"]), {
        chosen: chosen.format,
        label: (format) => t(`format.${format}`),
        onChoose: (format) => choose({ format }),
      }),
      h("p.muted", null, t(`how.${chosen.format}`)),
      chosen.format === "swiss" &&
        chips("rounds", t("organise.rounds"), ["0", "3", "4", "5", "7", "9"], {
          chosen: chosen.rounds,
          label: (rounds) => (rounds === "0" ? t("organise.autoRounds") : rounds),
          onChoose: (rounds) => choose({ rounds }),
        }),
      game.fields(),
      chips("noShow", t("organise.noShow"), ["60000", "180000", "300000", "600000"], {
        chosen: chosen.noShow,
        label: (ms) => durationOf(Number(ms)),
        onChoose: (noShow) => choose({ noShow }),
      }),
      h("button.button.primary.big", null, t("organise.create")),
    ),
  ),
}));
