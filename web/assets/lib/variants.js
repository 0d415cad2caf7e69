// Generated from the Go packages by `make generate`. Do not edit.

/** @type {Wire.Level[]} */
export const LADDER = ["easy", "2", "3", "medium", "5", "6", "7", "hard"];

/** @typedef {{ least: number, most: number }} SideLimits */

/** @type {Record<Wire.Variant, { levels?: Wire.Level[], sideLimits?: SideLimits }>} */
export const VARIANTS = {
  classic: { levels: ["easy", "medium", "hard"] },
  misere: { levels: ["easy", "medium", "hard"] },
  vanishing: { levels: ["easy", "2", "3", "medium", "6", "7", "hard"] },
  ultimate: {},
  gomoku: {},
  custom: { sideLimits: { least: 3, most: 20 } },
};
