import { api } from "../lib/api.js";
import { whenChanged } from "../lib/changes.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pageSubject } from "../lib/links.js";
import { recordAgainst, rivalAction } from "../me/rivals.js";
import { followSelf } from "../me/self.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { datedGameList } from "../ui/games.js";
import { GameChoice } from "../ui/options.js";
import { PagedList } from "../ui/paged.js";
import { failure, loading, redraw, show } from "../ui/shell.js";

const path = `me/rivals/${pageSubject()}`;

/** @type {Wire.Rival | null} */
let rival = null;
/** @type {unknown} */
let problem = null;
/** @type {PagedList<Wire.Game>} */
const games = new PagedList(`${path}/games`, "games");
/** @type {Wire.Game | undefined} */
let lastGame;

async function refresh() {
  try {
    rival = await api("GET", path);
    await games.refresh();
  } catch (error) {
    if (/** @type {Wire.Error} */ (error)?.code === "not_found") rival = null;
    problem = error;
  }
  redraw();
}

/** @param {Wire.Rival} rival */
const askToHide = ({ name }) =>
  ask({ title: t("rival.hideSure", { name }), confirm: t("rival.hide"), body: () => h("p", null, t("rival.hideHow")) }, () =>
    api("DELETE", path).then(() => location.replace("./")),
  );

/** @param {Wire.Rival} rival */
function page(rival) {
  const list = games.show((all) => {
    [lastGame] = all;
    return datedGameList(all);
  });
  return h(
    ".sheet",
    null,
    h(".heading", null, h("h1", null, person(rival)), h("p", null, recordAgainst(rival))),
    rivalAction(rival, lastGame && GameChoice.like(lastGame).options),
    card(t("rival.together"), null, list),
    button(t("rival.hide"), () => askToHide(rival), { kind: "quiet" }),
  );
}

followSelf({ query: "lists", onChange: refresh });
whenChanged(path, refresh);
show(() => {
  if (rival) return { title: t("rival.title"), main: page(rival) };
  return problem ? failure(t("app.missing"), problem) : loading(t("app.loading"));
});
