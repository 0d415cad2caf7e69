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
 * @property {boolean} [eyeless] is set if the drawing has eyes of its own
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

/**
 * Each bot's drawing and colour, from the weakest up. No two have one outline.
 * @type {[Drawing, string][]}
 */
const BOTS = [
  // A sprout
  [
    {
      behind: "M20 10C12 11 9 6 10 2c5-1 9 2 10 8 0-5 4-8 10-7 0 5-4 8-10 7",
      head: dot(20, 25, 12.5),
      lines: "M20 9v4",
      eyesAt: 23.5,
    },
    "#9be08f",
  ],
  // A nightcap and shut eyes
  [
    {
      head: "M5 37V25a15 14 0 0 1 30 0v12z",
      cream: `M5 20C7 8 17 2 28 4l7 8-6-2 6 10c-10-3-20-3-30 0z${dot(36, 13, 3)}`,
      ink: dot(20, 32, 1.6),
      lines: "M10.5 25q3.5 4 7 0m5 0q3.5 4 7 0",
      eyeless: true,
      mouthless: true,
    },
    "#c6abff",
  ],
  // Eyes on stalks
  [{ head: "M12 17h16v15a8 6 0 0 1-16 0z", cream: dots(6.5, 9, 6), lines: "M12 24L5 19m23 5l7-5", eyesAt: 9 }, "#ffcb47"],
  [ROBOT, "#93bfff"],
  // A hard hat and a moustache
  [
    {
      behind: "M10 14a10 10 0 0 1 20 0z",
      head: "M8 15h24l6 22H2z",
      ink: "M20 27c-3-2-7 0-10 4 4 2 8 1 10-1 2 2 6 3 10 1-3-4-7-6-10-4",
      lines: "M3 15h34M20 4v7",
      mouthless: true,
    },
    "#dcb68e",
  ],
  // A robber's mask
  [
    { head: "M2 7h36L20 39z", cream: "M5.5 13h29l-4.5 9-10-3-10 3z", lines: "M17 27q4 2 7-2", eyesAt: 17, mouthless: true },
    "#62d6cb",
  ],
  // A blade with a visor
  [
    { head: "M20 0l17 22-17 18L3 22z", ink: "M8 18l12 3 12-3-2 6-10 2-10-2z", lines: "M17 31h6", eyeless: true, mouthless: true },
    "#ffa3cf",
  ],
  // A crown and fangs
  [
    {
      head: "M4 14h32v16l-8 8H12l-8-8z",
      cream: "M6 14L4 2l8 6 8-8 8 8 8-6-2 12zM13 29h14l-2.5 5-2.5-3.5h-4L15.5 34z",
      lines: "M9 18l8 3m14-3l-8 3",
      eyesAt: 23.5,
      mouthless: true,
    },
    "#ff7a63",
  ],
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
  const [{ behind, head = HEAD, cream, ink = "", lines = "", eyesAt = 21, eyeless, mouthless }, colour] = drawingOf(who);
  const mouth = mouthless ? "" : isHappy ? "M15.5 29h9a4.5 4.5 0 0 1-9 0" : "M16.5 29.5q3.5 3 7 0";
  const [eyes, happyEyes] = eyeless ? ["", ""] : [dots(6, eyesAt, 1.6), `M11.5 ${eyesAt + 1}q2.5-4 5 0m7 0q2.5-4 5 0`];
  return h(
    "svg.face",
    { viewBox: "0 0 40 40", "aria-hidden": true },
    behind && h("path", { d: behind, fill: colour }),
    h("path", { d: head, fill: colour }),
    cream && h("path.cream", { d: cream }),
    h("path.ink", { d: ink + (isHappy ? mouth : eyes) }),
    h("path.strokes", { d: lines + (isHappy ? happyEyes : mouth) }),
  );
}

/** A face and a name, in a line of text. @param {Somebody} who */
export const person = (who) => h("span.person", null, face(who), userText(personName(who)));
