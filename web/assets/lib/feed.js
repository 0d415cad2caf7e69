import { connect } from "./connect.js";

/**
 * Follows a screen, each of whose frames is complete.
 * @template {Wire.Screen} T
 */
export class Feed {
  /** @type {T | null} */
  latest = null;
  /** When it arrived, by performance.now(). */
  latestAt = 0;

  /**
   * @param {() => string} path after api/screens/. It is asked again at each connection.
   * @param {() => void} onChange
   * @param {() => void} [onOpen]
   */
  constructor(path, onChange, onOpen) {
    this.socket = connect(() => `screens/${path()}`, {
      onOpen,
      onFrame: (frame) => {
        if (!frame.type.endsWith("_screen")) return;
        this.latest = /** @type {T} */ (frame);
        this.latestAt = performance.now();
        onChange();
      },
      onConnection: onChange,
    });
  }
}
