// The shell draws every page: the header, a banner, the page's own screen, a dialog, toasts and
// announcements for screen readers. A page calls show() once, and redraw() after each change.

import { h, render } from "../lib/dom.js";
import { explain, language, t } from "../lib/i18n.js";
import { loadLanguage, nextLocale, switchLanguage } from "../lib/locale.js";
import { isMuted, toggleMuted } from "../lib/sound.js";
import { button, iconButton } from "./controls.js";
import { markIcon } from "./icons.js";

/**
 * A page's own content. The sign is a small extra for the header.
 * @typedef {{ title?: string, main: Child, sign?: Child }} Screen
 */

/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {object} Banner A message with a button, such as a call to a game.
 * @property {string} text
 * @property {string} [about] a second line
 * @property {Child} [countdown] if set, the banner shows over a dialog too
 * @property {string} action the button's label
 * @property {() => void} onPress
 * @property {() => unknown} [onDecline]
 * @property {() => void} [onDismiss]
 * @property {boolean} [urgent]
 */

const TOAST_MS = 4000;

/**
 * What the shell shows. Only this module changes it. Each redraw calls the functions again.
 * @typedef {object} Shell
 * @property {() => Screen} screen the page's own content
 * @property {(() => Screen) | null} replacement if set, is shown in place of the page's content
 * @property {() => Child} dialog the content of the dialog that was opened last
 * @property {() => Banner | null} banner
 * @property {number} dialogsOpened a count, which tells a dialog from a later one
 * @property {string} toastText
 * @property {number} toastTimer
 * @property {string} announcement the text that screen readers read out
 */

/** @type {Shell} */
const shell = {
  screen: () => ({ main: null }),
  replacement: null,
  dialog: () => null,
  banner: () => null,
  dialogsOpened: 0,
  toastText: "",
  toastTimer: 0,
  announcement: "",
};

/**
 * Sets the page's content, and draws it.
 * @param {() => Screen} screen is called again at each {@link redraw}
 */
export function show(screen) {
  shell.screen = screen;
  redraw();
}

/**
 * Replaces the page's content for good, whatever the page passes to show().
 * @param {() => Screen} screen
 */
export function showInstead(screen) {
  shell.replacement = screen;
  redraw();
}

/**
 * Sets the source of the banner, which has news for this player on whatever page they are.
 * @param {() => Banner | null} banner
 */
export function setBanner(banner) {
  shell.banner = banner;
}

/** @param {Banner} banner */
const noticeOf = ({ text, about, countdown, action, onPress, onDecline, onDismiss, urgent }) =>
  h(
    ".notice",
    { key: text },
    h("p", { "data-long": Boolean(about) }, text, countdown && [" ", countdown], about && h("small", null, about)),
    h(
      ".choices",
      null,
      button(action, onPress, { kind: urgent ? "primary" : "" }),
      onDecline && button(t("offer.decline"), onDecline, { once: true }),
      onDismiss && iconButton("close", t("call.later"), onDismiss, { kind: "quiet" }),
    ),
  );

/** @param {Banner | null} banner */
const bannerOf = (banner) =>
  h(".banner", { key: "banner", role: "status", "data-urgent": banner?.urgent }, banner && noticeOf(banner));

/** @param {boolean} isInSight */
function toasts(isInSight) {
  const text = shell.toastText;
  return h(".toasts", { key: "toasts", role: "status" }, isInSight && text && h("p.toast", { key: text }, text));
}

/** Draws the whole page again. Only the nodes that differ are changed. */
export function redraw() {
  const screen = (shell.replacement ?? shell.screen)();
  const focused = document.activeElement;
  const banner = shell.banner();
  const title = banner?.urgent ? `● ${banner.text}` : screen.title;
  // A dialog covers everything outside it, so toasts and a countdown move into the dialog.
  const isInDialog = document.querySelector("dialog[open]") !== null;
  const overDialog = isInDialog && Boolean(banner?.countdown);
  document.documentElement.lang = language();
  document.title = title ? `${title} · ${t("app.name")}` : `${t("app.name")} · tttd`;
  render(
    document.body,
    header(screen.sign),
    bannerOf(overDialog ? null : banner),
    h("main", null, screen.main),
    h(
      "dialog",
      { "aria-labelledby": "dialog-title", onclose: andRedraw(rescueFocus) },
      shell.dialog(),
      toasts(isInDialog),
      overDialog && bannerOf(banner),
    ),
    toasts(!isInDialog),
    h(".unseen", { id: "voice", "aria-live": "polite", "aria-atomic": true }, shell.announcement),
  );
  if (focused && !focused.isConnected) rescueFocus();
}

/**
 * Moves the focus to the page's heading when the focused element has gone. On a heading, a key that
 * is pressed again does no harm.
 */
function rescueFocus() {
  const isLost = document.activeElement === document.body || document.activeElement?.closest("dialog");
  const heading = /** @type {HTMLElement | null} */ (document.querySelector("main h1"));
  if (!isLost || !heading || document.querySelector("dialog[open]")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/**
 * Wraps a function, so that the page is redrawn after each call.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} change
 */
export const andRedraw =
  (change) =>
  /** @param {A} args */
  (...args) => {
    change(...args);
    redraw();
  };

/** @param {Promise<void>} loading */
const showLanguage = (loading) => loading.then(redraw, () => toast(t("app.languageFailed")));
const changeLanguage = () => showLanguage(switchLanguage());

// Back brings a page as it was left, though a later page may have changed the language.
addEventListener("pageshow", ({ persisted }) => persisted && showLanguage(loadLanguage()));

/** @param {Child} sign */
function header(sign) {
  const other = nextLocale();
  return h(
    "header.top",
    null,
    h(
      "a.logo",
      { href: "./" },
      markIcon("O"),
      markIcon("X"),
      h("span", null, "tttd"),
      h("span.unseen", null, ` ${t("app.home")}`),
    ),
    sign,
    iconButton(isMuted() ? "muted" : "sound", t(isMuted() ? "app.unmute" : "app.mute"), andRedraw(toggleMuted), {
      kind: "quiet",
    }),
    button(other.name, changeLanguage, { kind: "quiet", props: { lang: other.tag } }),
  );
}

/**
 * Opens the page's one dialog, in place of any that is open.
 * @param {() => Child} content needs an element with the id "dialog-title"
 */
export function openDialog(content) {
  shell.dialog = content;
  shell.dialogsOpened++;
  redraw();
  closeDialog(); // one dialog may lead to another
  document.querySelector("dialog")?.showModal();
  redraw(); // a banner with a countdown moves into the dialog
}

/** Returns a function that closes the current dialog, but does nothing once another has opened. */
export function currentDialogCloser() {
  const opened = shell.dialogsOpened;
  return () => opened === shell.dialogsOpened && closeDialog();
}

/** A dialog's title, with the button that closes the dialog. @param {Child} title */
export function dialogHeading(title) {
  const close = iconButton("close", t("app.close"), closeDialog, { kind: "quiet" });
  return h(".row", null, h("h2.grow", { id: "dialog-title" }, title), close);
}

/**
 * Opens a dialog with a title, a close button and fixed content.
 * @param {Child} title
 * @param {...Child} content
 */
export const openMenu = (title, ...content) => openDialog(() => h(".stack", null, dialogHeading(title), content));

export const closeDialog = () => document.querySelector("dialog")?.close();

/** @param {string} text */
export function toast(text) {
  shell.toastText = text;
  clearTimeout(shell.toastTimer);
  if (text) shell.toastTimer = setTimeout(() => toast(""), TOAST_MS);
  redraw();
}

/** @param {unknown} error */
export const toastError = (error) => toast(explain(error));

/** @param {string} text is read out by screen readers, from the next redraw */
export function announce(text) {
  shell.announcement = text;
}

/**
 * A screen with one message and a way to leave.
 * @param {string} title
 * @param {Child} detail
 * @param {Child} [wayOn] by default a link to the home page
 * @returns {Screen}
 */
export const deadEnd = (title, detail, wayOn) => ({
  title,
  main: h(
    ".dead-end",
    null,
    h("h1", null, title),
    h("p.muted", null, detail),
    wayOn ?? h("a.button.primary", { href: "./" }, t("app.backHome")),
  ),
});

/**
 * The screen for a page whose content failed to load.
 * @param {string} ifMissing the title if the error is "not_found"
 * @param {unknown} error
 */
export function failure(ifMissing, error) {
  if (/** @type {Wire.Error} */ (error)?.code === "not_found") return deadEnd(ifMissing, explain(error));
  const retry = button(t("app.retry"), () => location.reload(), { kind: "primary" });
  return deadEnd(t("app.failed"), explain(error), retry);
}

/** @param {string} title @returns {Screen} */
export const loading = (title) => ({
  title,
  main: h(".dead-end.loading", null, h(".spinner", null, markIcon("O")), h("h1", null, title)),
});
