// Generated from package engine by `make generate`. Do not edit.

/** @type {Record<Wire.Variant, { sideLimits?: { least: number, most: number } }>} */
export const VARIANTS = {
  classic: {},
  misere: {},
  vanishing: {},
  ultimate: {},
  gomoku: {},
  custom: { sideLimits: { least: 3, most: 19 } },
};
