// What somebody reads on a page, and does to it. Each waits until the page lets them.

import { until } from "../../support/processes.js";

const tidy = (text) =>
  (text ?? "")
    .replace(/[\u2068\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim();
const has = (text, wanted) => (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted));

export const textOf = (element) => tidy(element?.textContent);
export const textsOf = (page, selector) => page.all(selector).map(textOf);
const nameOf = (element) => tidy(element.getAttribute("aria-label")) || textOf(element);

const EVERYTHING = "main, .banner, .toast, dialog[open]";

/** Whether the page has some words just now, in one of its parts or anywhere. */
export const shows = (page, wanted, where = EVERYTHING) => textsOf(page, where).some((text) => has(text, wanted));

export const sees = (page, wanted, where) => until(() => shows(page, wanted, where), `"${wanted}"`);
export const stopsSeeing = (page, wanted, where) => until(() => !shows(page, wanted, where), `"${wanted}" to go`);
export const finds = (page, selector) => until(() => page.$(selector), selector);

/** For what a page does by a timer: its time goes by until something holds. */
export const inTime = (page, holds) =>
  until(async () => {
    if (holds()) return true;
    await page.pass(250);
    return holds();
  }, holds);

export const seesInTime = (page, wanted, where) => inTime(page, () => shows(page, wanted, where));

/** A page may count down for minutes before it goes, so its time passes two seconds at a look. */
export function comesTo(page, path) {
  const isThere = () => page.address.endsWith(path) && page.$("main");
  return until(async () => {
    for (let step = 0; step < 8 && !isThere(); step++) await page.pass(250);
    return isThere();
  }, path);
}

/** An open dialog keeps the rest of the page out of reach. */
function inReach(page, selector) {
  const dialog = page.$("dialog[open]");
  return page.all(selector).filter((element) => element.closest("dialog") === dialog);
}

export const buttonNamed = (page, name) =>
  inReach(page, "button").findLast((button) => (name instanceof RegExp ? name.test(nameOf(button)) : nameOf(button) === name));

export const isOff = (element) => element.getAttribute("aria-disabled") === "true";

/** Finds and clicks in one go, as the page may be drawn again in between. */
const click = (find, what) =>
  until(() => {
    const element = find();
    if (!element || isOff(element)) return false;
    element.click();
    return true;
  }, what);

/** Presses a button of a room's menu. */
export async function pressInMenu(page, name) {
  await press(page, "More");
  await finds(page, "dialog[open] .menu");
  await press(page, name);
}

/** A button that has just moved ignores taps for half a second. */
export async function press(page, name) {
  const what = `the button "${name}"`;
  const button = await until(() => buttonNamed(page, name), what);
  if (isOff(button) || button.closest("[data-settling]")) await page.pass(500);
  await click(() => buttonNamed(page, name), what);
}

/** Presses a button, and its twin in the dialog that asks. */
export async function confirm(page, name) {
  await press(page, name);
  await finds(page, "dialog[open]");
  await press(page, name);
}

export async function leaveSeat(page) {
  await pressInMenu(page, "Leave seat");
  await sees(page, /Give up your seat|resigns this game/, "dialog[open]");
  await press(page, "Leave seat");
}

export const follow = (page, name) =>
  click(() => inReach(page, "a").find((link) => has(nameOf(link), name)), `the link "${name}"`);

export const fieldNamed = (page, name) =>
  inReach(page, "input, select").find((field) => {
    const label = field.closest("label") ?? page.$(`label[for="${field.id}"]`);
    return has(tidy(field.getAttribute("aria-label")) || textOf(label), name);
  });

export const choose = (page, name) => click(() => fieldNamed(page, name), `the choice "${name}"`);

/** With no name, it is the field of the open dialog. */
export async function fill(page, name, text) {
  const field = await until(() => (name ? fieldNamed(page, name) : page.$("dialog[open] input")), `the field "${name}"`);
  field.focus();
  field.value = text;
  for (const type of ["input", "change"]) field.dispatchEvent(new page.window.Event(type, { bubbles: true }));
  return field;
}

export const submit = async (page, name, text) => (await fill(page, name, text)).form.requestSubmit();

export const cell = (page, index) => page.$(`[data-cell="${index}"]`);
export const tap = (page, index) => click(() => cell(page, index), `cell ${index}`);

/** Makes the moves in turn, and waits until both pages have each. */
export async function play([first, second], cells) {
  for (const [ply, index] of cells.entries()) {
    const page = ply % 2 ? second : first;
    await tap(page, index);
    for (const both of [first, second ?? first]) await finds(both, `[data-cell="${index}"][data-mark]`);
  }
}

export const boardOf = (page) =>
  page
    .all("[data-cell]")
    .map(({ dataset }) => dataset.mark ?? ".")
    .join("");

export const showsBoard = (page, board) => until(() => boardOf(page) === board, board);
export const showsScore = (page, score) => finds(page, `[aria-label="Score: ${score}"]`);

export const unfold = (page, name) => click(() => page.all("summary").find((summary) => has(textOf(summary), name)), name);
