import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} ButtonOptions
 * @property {IconName} [icon]
 * @property {string} [kind] CSS classes, such as "primary" or "quiet"
 * @property {boolean} [off]
 * @property {boolean} [once]
 * @property {Props} [props]
 */

/** @param {MouseEvent} event @param {() => unknown} onPress */
async function pressOnce(event, onPress) {
  const pressed = /** @type {Element} */ (event.currentTarget);
  if (event.detail > 1 || pressed.hasAttribute("data-busy")) return;
  pressed.setAttribute("data-busy", "");
  try {
    await onPress();
  } finally {
    pressed.removeAttribute("data-busy");
  }
}

/**
 * A button. While `off` it ignores presses but keeps the focus, which `disabled` would not. With
 * `once` it ignores a double click's second press, and stays down until onPress has settled.
 * @param {Child} label
 * @param {() => unknown} onPress
 * @param {ButtonOptions} [options]
 */
export function button(label, onPress, { icon: name, kind, off = false, once = false, props } = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (off) return;
    if (once) pressOnce(event, onPress);
    else onPress();
  };
  return h("button.button", { type: "button", class: kind, "aria-disabled": off, ...props, onclick }, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {{ kind?: string, off?: boolean }} [options]
 */
export const iconButton = (name, label, onPress, { kind = "", off = false } = {}) =>
  button(null, onPress, { icon: name, kind: `square ${kind}`, off, props: { "aria-label": label, title: label } });

/**
 * A form whose Enter submits, except the Enter that confirms input in an IME.
 * @param {Props} props
 * @param {(fields: Record<string, string>) => unknown} onSubmit gets the fields by name, and the
 *   pressed button's value as `pressed`
 * @param {...Child} children
 */
export function form(props, onSubmit, ...children) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    // Safari ends the composition before this event, and leaves only the key code to tell.
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const fields = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    onSubmit({ ...fields, pressed: event.submitter?.getAttribute("value") ?? "" });
  };
  return h("form", { ...props, onkeydown, onsubmit }, ...children);
}

/**
 * A row of radio buttons that look like chips.
 * @template {string} T
 * @param {string} name
 * @param {string} legend
 * @param {readonly T[]} values
 * @param {{ chosen: T, label: (value: T) => Child, onChoose: (value: T) => void }} options
 */
export function chips(name, legend, values, { chosen, label, onChoose }) {
  return h(
    "fieldset.chips",
    null,
    h("legend", null, legend),
    values.map((value) =>
      h(
        "label",
        null,
        h("input", {
          type: "radio",
          name,
          value,
          autocomplete: "off",
          ".checked": value === chosen,
          onchange: () => onChoose(value),
        }),
        h("span", null, label(value)),
      ),
    ),
  );
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export const checkbox = (label, checked, onChange) =>
  h(
    "label.check",
    null,
    h("input", {
      type: "checkbox",
      autocomplete: "off",
      ".checked": checked,
      onchange: (/** @type {Event} */ { target }) => onChange(/** @type {HTMLInputElement} */ (target).checked),
    }),
    label,
  );

/** @param {string} title @param {Props | null} props @param {...Child} children */
export const card = (title, props, ...children) => h("section.card", props, h("h2", null, title), ...children);
