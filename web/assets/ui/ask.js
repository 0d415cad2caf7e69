import { h } from "../lib/dom.js";
import { explain, t } from "../lib/i18n.js";
import { button, form } from "./controls.js";
import { closeDialog, currentDialogCloser, openDialog, redraw } from "./shell.js";

/** @import { Child } from "../lib/dom.js" */

let asked = 0;

/**
 * Opens a dialog that asks for a confirmation or, if `text` is given, for a line of text. The
 * answer goes to act. If act rejects, the dialog shows the error and keeps what was typed.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.confirm the label of the button that answers
 * @param {string} [question.text] the field's first value
 * @param {string | (() => string)} [question.warning]
 * @param {() => Child} [question.body] goes above the buttons
 * @param {() => Child} [question.after] goes below the buttons
 * @param {(text: string) => Promise<unknown>} act
 */
export function ask({ title, confirm, text, warning, body, after }, act) {
  const key = `question ${++asked}`;
  let problem = "";
  let acting = false;

  /** @param {Record<string, string>} fields */
  async function submit(fields) {
    if (acting) return; // a double tap is one answer
    acting = true;
    redraw();
    const close = currentDialogCloser();
    try {
      await act(fields.text ?? "");
      close();
    } catch (error) {
      problem = explain(error);
    }
    acting = false;
    redraw();
  }

  const field = {
    name: "text",
    value: text,
    required: true,
    dir: "auto",
    autocomplete: "off",
    "aria-labelledby": "dialog-title",
  };
  openDialog(() =>
    form(
      { key, class: "stack", "aria-busy": acting },
      submit,
      h("h2", { id: "dialog-title" }, title),
      text !== undefined && h("input", field),
      body?.(),
      h(
        ".answers",
        null,
        h("p.problem", { role: "alert" }, problem || (typeof warning === "function" ? warning() : warning)),
        h(".row.end", null, button(t("app.cancel"), closeDialog), h("button.button.primary", null, confirm)),
      ),
      after?.(),
    ),
  );
  if (text !== undefined) document.querySelector("dialog")?.querySelector("input")?.select();
}
