// Draws faces, on a square of 40. A person is one of twelve animals in one of eight colours. Bots
// and the crowd have faces of their own.

import { personName } from "../lib/describe.js";
import { h, userText } from "../lib/dom.js";
import { levelNumber } from "../lib/ladder.js";

/** @import { Somebody } from "../lib/describe.js" */

export const COLOURS = ["#ff9d87", "#ffcb47", "#9be08f", "#62d6cb", "#93bfff", "#c6abff", "#ffa3cf", "#dcb68e"];

/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @param {number} fromMiddle @param {number} y @param {number} r */
const dots = (fromMiddle, y, r) => dot(20 - fromMiddle, y, r) + dot(20 + fromMiddle, y, r);

const HEAD = dot(20, 23, 14.5);
const NOSE = dot(20, 25.5, 1.3);

/**
 * A Drawing is a face's SVG paths. `behind` and `head` are filled with the face's colour, and
 * `cream`, `ink` and `lines` are drawn over them.
 * @typedef {object} Drawing
 * @property {string} [behind]
 * @property {string} [head]
 * @property {string} [cream]
 * @property {string} [ink]
 * @property {string} [lines]
 * @property {number} [eyesAt] the eyes' y
 * @property {boolean} [mouthless]
 */

/** @satisfies {Record<string, Drawing>} */
export const ANIMALS = {
  cat: { behind: "M7 18L6 4l12 6zM33 18l1-14-12 6z", ink: NOSE, lines: "M2 24l7 1M3 30l6-2M38 24l-7 1M37 30l-6-2" },
  bear: { behind: dots(11.5, 10.5, 5.5), cream: dot(20, 28.5, 6.5), ink: NOSE },
  rabbit: { behind: "M11 14C5 4 11-2 15 3c2 2 3 5 3 8zM29 14c6-10 0-16-4-11-2 2-3 5-3 8z", ink: NOSE },
  frog: { behind: dots(8.5, 12, 7), cream: dots(6.5, 14, 4.2), eyesAt: 14 },
  owl: { behind: "M6 17L4 5l13 5zM34 17l2-12-13 5z", cream: dots(6.2, 21, 6), ink: "M17.5 27h5L20 32z", mouthless: true },
  pig: {
    behind: "M7 17C3 12 4 8 5 7c4 0 8 1 10 3zM33 17c4-5 3-9 2-10-4 0-8 1-10 3z",
    cream: "M17 24.5h6a4 4 0 0 1 0 8h-6a4 4 0 0 1 0-8",
    ink: dots(2.4, 28.5, 1.2),
    mouthless: true,
  },
  mouse: { behind: dots(11.5, 10, 7.5), ink: NOSE, lines: "M5 28l6-1M35 28l-6-1" },
  chick: { behind: "M20 10c-7-2-6-8-2-6 1-4 6-3 5 1 5-1 4 5-3 5z", cream: "M15 27l5-3.5 5 3.5-5 4.5z", mouthless: true },
  dog: { ink: `M12 10C3 10 1 20 3 27c4 1 7-6 9-17zM28 10c9 0 11 10 9 17-4 1-7-6-9-17z${dot(20, 25.5, 2)}` },
  fox: {
    behind: "M6 20L4 2l14 8zM34 20l2-18-14 8z",
    cream: "M5.7 25C12 23 17 25 20 27c3-2 8-4 14.3-2a14.5 14.5 0 0 1-28.6 0",
    ink: NOSE,
  },
  monkey: { behind: dots(14, 22, 5), cream: "M20 17c-4-5-13-1-9 7-3 13 21 13 18 0 4-8-5-12-9-7z", ink: dots(1.3, 25.5, 0.7) },
  deer: {
    behind: "M8 19C2 18 1 14 1 12c4-1 8 1 10 2zM32 19c6-1 7-5 7-7-4-1-8 1-10 2z",
    ink: NOSE,
    lines: "M15 9L11 2m2 4l4-4M25 9l4-7m-2 4l-4-4",
  },
};

/** @type {Drawing} */
const ROBOT = {
  behind: `M2 19h36v9H2z${dot(20, 4, 2.5)}`,
  head: "M11 10h18a5 5 0 0 1 5 5v17a5 5 0 0 1-5 5H11a5 5 0 0 1-5-5V15a5 5 0 0 1 5-5",
  cream: "M14 16h12a4.5 4.5 0 0 1 0 9H14a4.5 4.5 0 0 1 0-9",
  lines: "M20 7v3",
  eyesAt: 20.5,
};

/** Each bot's drawing and colour, from the weakest up. @type {[Drawing, string][]} */
const BOTS = [
  [ROBOT, "#9be08f"],
  [{ ...ROBOT, lines: "M20 7v3M10.5 19h7m5 0h7M32 2h5l-5 5h5" }, "#c6abff"],
  [{ ...ROBOT, behind: `M2 19h36v9H2z${dots(8, 4, 2.5)}`, lines: "M12 7l2 3M28 7l-2 3M11 14q3-3 6 0m6 0q3-3 6 0" }, "#ffcb47"],
  [ROBOT, "#93bfff"],
  [{ ...ROBOT, behind: "M2 19h36v9H2zM11 10a9 8 0 0 1 18 0z", lines: "M3 10h34M11 14.5h6m6 0h6" }, "#dcb68e"],
  [{ ...ROBOT, behind: "M2 19h36v9H2zM7 14L6 2l10 8zM33 14l1-12-10 8z", lines: "M11 15h7M22 15l7-3" }, "#62d6cb"],
  [{ ...ROBOT, behind: "M0 16l7 3v9zM40 16l-7 3v9zM14 10l6-10 6 10z", lines: "M11 15l7 2m11-2l-7 2" }, "#ffa3cf"],
  [{ ...ROBOT, behind: "M2 19h36v9H2zM10 10L9 1l6 4 5-5 5 5 6-4-1 9z", lines: "M11 15l7 3m11-3l-7 3" }, "#ff9d87"],
];

/** @type {Drawing} */
const CROWD = { behind: dots(11, 12, 8), head: dot(20, 25, 12.5), ink: dots(13.5, 11, 1.2) + dots(8, 10, 1.2), eyesAt: 23 };

const KINDS = Object.values(ANIMALS);

/**
 * The number, from 1, that the server stores for an animal in a colour.
 * @param {number} animal
 * @param {number} colour
 */
export const faceNumber = (animal, colour) => 1 + animal + colour * KINDS.length;

/** The inverse of faceNumber. @param {number} face */
export const partsOf = (face) => ({ animal: (face - 1) % KINDS.length, colour: Math.floor((face - 1) / KINDS.length) });

/** @param {Partial<Somebody>} who @returns {[Drawing, string]} */
function drawingOf({ face, bot, crowd, program }) {
  if (bot) return BOTS[levelNumber(bot) - 1] ?? [ROBOT, "#cfc9dc"];
  if (crowd) return [CROWD, "#ffcb47"];
  const { animal, colour } = partsOf(face ?? 0);
  return [program ? ROBOT : (KINDS[animal] ?? { mouthless: true }), COLOURS[colour] ?? "#cfc9dc"];
}

/** @param {Partial<Somebody>} who @param {boolean} [isHappy] */
export function face(who, isHappy = false) {
  const [{ behind, head = HEAD, cream, ink = "", lines = "", eyesAt = 21, mouthless }, colour] = drawingOf(who);
  const mouth = mouthless ? "" : isHappy ? "M15.5 29h9a4.5 4.5 0 0 1-9 0" : "M16.5 29.5q3.5 3 7 0";
  const happyEyes = `M11.5 ${eyesAt + 1}q2.5-4 5 0m7 0q2.5-4 5 0`;
  return h(
    "svg.face",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    behind && h("path", { d: behind, fill: colour }),
    h("path", { d: head, fill: colour }),
    cream && h("path.cream", { d: cream }),
    h("path.ink", { d: ink + (isHappy ? mouth : dots(6, eyesAt, 1.6)) }),
    h("path.strokes", { d: lines + (isHappy ? happyEyes : mouth) }),
  );
}

/** A face and a name, in a line of text. @param {Somebody} who */
export const person = (who) => h("span.person", null, face(who), userText(personName(who)));
