// A small virtual DOM. A screen describes itself with h(), and render() updates the nodes that are
// already there, so focus, typing and screen readers survive. Text only ever becomes a text node,
// so it cannot inject HTML.

/**
 * @typedef {Record<string, unknown>} Props
 * Attributes, where false or null leaves the attribute out. Also: `key` to follow an item in a
 * list, `.name` or `onevent` to set a property, `--name` for a CSS variable.
 * @typedef {{ tag: string, props: Props, children: Child[] }} Description
 * @typedef {Description | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG_TAGS = new Set(["svg", "path", "circle", "line"]);

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const rendered = new WeakMap();

/**
 * Describes an element, for render() to create or update.
 * @param {string} spec a tag with its classes, as in "button.primary"
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Description}
 */
export function h(spec, props, ...children) {
  const [tag, ...classes] = spec.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: all || null }, children };
}

/**
 * Wraps a user's text, so that right-to-left letters cannot reorder the text around it.
 * @param {string} text
 */
export const userText = (text) => h("bdi", null, text);

/**
 * Makes a parent's child nodes match their descriptions, and reuses each node whose key matches.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const wanted = new Map(withKeys(children, ""));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = rendered.get(node)?.key;
    if (key !== undefined && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child);
    update(node, key, child);
    // Moving a node takes its focus away, so the focused node stays where it is. The nodes in its
    // way are moved when their turn comes.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Flattens children, and gives each a key. A child with no `key` prop is known by its index, which
 * a null or false sibling does not shift.
 * @param {Child[]} children
 * @param {string} path
 * @returns {[string, Description | string][]}
 */
function withKeys(children, path) {
  return children.flatMap((child, index) => {
    if (Array.isArray(child)) return withKeys(child, `${path}${index}.`);
    if (child === null || child === undefined || child === false || child === "") return [];
    if (typeof child !== "object") return [[`${path}${index}`, String(child)]];
    return [[`${path}${child.props.key ?? index}:${child.tag}`, child]];
  });
}

/** @param {Description | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode("");
  if (SVG_TAGS.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

/**
 * @param {Node} node
 * @param {string} key
 * @param {Description | string} child
 */
function update(node, key, child) {
  const before = rendered.get(node)?.props ?? {};
  rendered.set(node, { key, props: typeof child === "string" ? {} : child.props });
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  for (const name of Object.keys({ ...before, ...child.props })) {
    // A tap or the browser may have changed a property since it was set.
    const now = name.startsWith(".") ? Reflect.get(element, name.slice(1)) : before[name];
    if (name !== "key" && now !== child.props[name]) setProp(element, name, child.props[name]);
  }
  // A custom element draws its own children.
  if (!child.tag.includes("-")) render(element, ...child.children);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (name.startsWith(".")) Reflect.set(element, name.slice(1), value);
  else if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
