// The organiser's controls that a tournament's page and the remote share: pausing, extending,
// announcing and finishing.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button } from "../ui/controls.js";
import { Settling } from "../ui/settle.js";
import { toast, toastError } from "../ui/shell.js";

/** @import { Send } from "./manage.js" */

const MORE_TIME_MS = 5 * 60_000;

const settling = new Settling();

/** @param {Send} send */
export const askToFinish = (send) =>
  ask({ title: t("manage.finishSure"), confirm: t("manage.finish"), body: () => h("p", null, t("manage.finishHow")) }, () =>
    send("POST", "/finish"),
  );

/** @param {Wire.PlaceScreen} place @param {Send} send */
export function organiserControls({ status, format, paused, announcement = "" }, send) {
  // Pause and Resume take each other's place, so a second tap must not land on the other.
  const off = settling.isNew(`${status} ${paused}`);
  const pause = () => send("POST", paused ? "/resume" : "/pause").catch(toastError);
  const extend = () => send("POST", "/extend", { by_ms: MORE_TIME_MS }).then(() => toast(t("manage.extended")), toastError);
  /** @param {string} text */
  const say = (text) => send("POST", "/announce", { text });
  const askForLine = () =>
    ask(
      {
        title: t("manage.announceWhat"),
        confirm: t("manage.show"),
        text: announcement,
        body: () => h("small", null, t("manage.announceLimit")),
      },
      say,
    );
  return h(
    ".row.wraps.in-hand",
    null,
    status === "running" &&
      button(t(paused ? "manage.resume" : "manage.pause"), pause, { kind: paused ? "primary" : "", once: true, off }),
    status === "running" && format === "arena" && button(t("manage.extend"), extend, { once: true, off }),
    button(t("manage.announce"), askForLine, { icon: "chat" }),
    announcement && button(t("manage.takeDown"), () => say("").catch(toastError), { once: true }),
  );
}
