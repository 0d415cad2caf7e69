// A room's chat, and the emoji reactions that float over the board.

import { otherMark } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hostToken, me } from "../lib/identity.js";
import { pageSubject } from "../lib/links.js";
import { browserStorage, tabStorage } from "../lib/storage.js";
import { saveMadeUpName } from "../me/self.js";
import { button, card, form } from "../ui/controls.js";
import { person } from "../ui/face.js";
import { moderate } from "../ui/moderate.js";
import { FloatingReactions, REACTIONS, reactionButtons } from "../ui/reactions.js";
import { andRedraw, toast, toastError } from "../ui/shell.js";
import { page } from "./page.js";

/** @import { Session } from "./session.js" */

export const floatingReactions = new FloatingReactions();

const isMuted = () => browserStorage.get("chatMuted") === "yes";
const toggleMuted = andRedraw(() => browserStorage.set("chatMuted", isMuted() ? "" : "yes"));

// The unsent line is stored, because a call to another room may replace the page at any time.
const DRAFT = `draft.${pageSubject()}`;
const draft = () => tabStorage.get(DRAFT);
const setDraft = andRedraw((/** @type {string} */ text) => tabStorage.set(DRAFT, text));

/** Each line's key for render(), as lines have no id. @type {WeakMap<Wire.Chat, number>} */
const keys = new WeakMap();

/**
 * Gives an arriving chat line its key for render(), and floats the line over the board if it is a
 * new emoji reaction.
 * @param {Wire.Chat} line
 */
export function noteChat(line) {
  keys.set(line, ++page.chatCount);
  if (!line.earlier && !isMuted() && REACTIONS.includes(line.text)) floatingReactions.add(line.text);
}

/** @param {Session} session @param {Wire.State} state */
export function chat(session, { seats, spectators }) {
  const nobodyToTalkTo = session.marks.length === 2 || (session.mark && seats[otherMark(session.mark)]?.bot);
  if (nobodyToTalkTo && spectators === 0 && session.chat.length === 0) return null;
  if (!session.chatAllowed) return card(t("chat.title"), null, h("p.muted", { role: "status" }, t("chat.off")));
  return h(
    "section.card.chat",
    null,
    h(
      ".row",
      null,
      h("h2.grow", null, t("chat.title")),
      button(t(isMuted() ? "chat.unmute" : "chat.mute"), toggleMuted, { kind: "quiet" }),
    ),
    isMuted() ? h("p.muted", null, t("chat.muted")) : conversation(session),
  );
}

/**
 * The name in front of a line. For the host it is a button that opens the moderation dialog.
 * @param {Wire.Chat} line
 * @param {Wire.Speaker} [now] the speaker's name and face, if changed since
 */
function speaker(line, now) {
  const name = h("b", { class: line.mark }, person({ name: line.name, ...(now ?? line) }));
  return hostToken() ? button(name, () => moderate(line), { kind: "quiet" }) : name;
}

/** @param {Session} session */
function conversation(session) {
  /** @param {string} text */
  const say = async (text) => {
    // A spectator's name is stored first, so that the host can find whoever speaks.
    if (!session.mark && session.identity === me) await saveMadeUpName();
    await session.socket.send({ type: "chat", text }).catch((error) => {
      if (error.code !== "forbidden") throw error;
      session.chatAllowed = false;
      toast(t("chat.off"));
    });
  };
  /** @param {Record<string, string>} fields */
  const submit = ({ text = "" }) => {
    if (!text.trim()) return;
    // The field is cleared at once, ready for the next line. A line that fails is put back.
    setDraft("");
    say(text).catch((error) => {
      setDraft(`${text} ${draft()}`.trimEnd());
      toastError(error);
    });
  };
  const lines = session.chat
    .filter((line) => !session.speakers.get(line.player)?.hidden)
    .map((line) => h("p", { key: keys.get(line) }, speaker(line, session.speakers.get(line.player)), " ", userText(line.text)));
  return [
    h(
      ".lines",
      { role: "log", "aria-label": t("chat.title"), tabindex: 0 },
      h("div", null, lines.length ? lines : h("p.muted", null, t("chat.empty"))),
    ),
    reactionButtons((text) => say(text).catch(toastError)),
    form(
      { class: "row" },
      submit,
      h("input.grow", {
        name: "text",
        ".value": draft(),
        oninput: (/** @type {Event} */ { target }) => tabStorage.set(DRAFT, /** @type {HTMLInputElement} */ (target).value),
        dir: "auto",
        autocomplete: "off",
        "aria-label": t("chat.say"),
        placeholder: t("chat.say"),
      }),
      h("button.button", null, t("chat.send")),
    ),
  ];
}
