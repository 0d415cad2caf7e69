import { connect } from "./connect.js";

/**
 * Follows the lobby, a tournament or the wall, each of whose frames is complete.
 * @template {Wire.Frame} T
 */
export class Feed {
  /** @type {T | null} */
  latest = null;

  /** @param {string} path after api/v1/ @param {() => void} onChange */
  constructor(path, onChange) {
    this.socket = connect(path, {
      onFrame: (frame) => {
        if (!["lobby", "tournament", "wall"].includes(frame.type)) return;
        this.latest = /** @type {T} */ (frame);
        onChange();
      },
      onConnection: onChange,
    });
  }
}
