// The guests' names that wait for the host's approval. Approving or rejecting sets the name as the
// host's choice, so that the guest cannot slip a later change past the host.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../ui/ask.js";
import { button, card } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { changePlayer } from "../ui/moderate.js";
import { Settling } from "../ui/settle.js";
import { toast, toastError } from "../ui/shell.js";

const settling = new Settling();

/** @param {Wire.PendingName} who */
const approve = ({ player, name }) => changePlayer(player, { name }).catch(toastError);

/**
 * Rejects a typed name, by giving the guest the made-up name that others already see.
 * @param {Wire.PendingName} who
 */
const reject = ({ player, made_up: name }) =>
  changePlayer(player, { name }).then(() => toast(t("evening.rejected", { name })), toastError);

/** @param {Wire.PendingName} who */
const rename = (who) =>
  ask({ title: t("host.rename", { name: who.name }), confirm: t("app.save"), text: who.name }, (name) =>
    changePlayer(who.player, { name }),
  );

/** @param {Wire.PendingName[]} waiting */
export function approvals(waiting) {
  const off = settling.isNew(waiting.map(({ player, name }) => player + name).join());
  /** @param {Wire.PendingName} who */
  function row(who) {
    const buttons = [
      button(t("evening.approve"), () => approve(who), { once: true, off }),
      button(t("evening.reject"), () => reject(who), { once: true, off }),
      button(t("manage.rename"), () => rename(who), { kind: "quiet", off }),
    ];
    return h("li", { key: who.player }, h(".wraps", null, h("span.grow", null, person(who)), buttons));
  }
  return card(
    t("evening.unapproved"),
    { "data-urgent": true },
    h("ul.list", null, waiting.map(row)),
    waiting.length > 1 && button(t("evening.approveAll"), () => Promise.all(waiting.map(approve)), { once: true, off }),
  );
}
