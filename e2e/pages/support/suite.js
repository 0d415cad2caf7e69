import { test } from "node:test";
import { Server } from "../../support/server.js";
import { Device } from "./tab.js";
import { finds, sees, textsOf } from "./user.js";

/**
 * A test with a server of its own. A failure tells what each page said, and whatever the test has
 * given to `tell`.
 */
export function scenario(title, run) {
  test(title, async (t) => {
    const [devices, notes] = [[], []];
    const tabs = () => devices.flatMap((device) => device.tabs);
    const server = await Server.start(t);

    function person(url, options) {
      devices.push(new Device(options));
      options?.prepare?.(devices.at(-1).network);
      return devices.at(-1).open(url);
    }

    /** Seats two people, the opener first. */
    async function pair(url, options) {
      const ana = await person(url, { name: "Ana", ...options });
      await sees(ana, "Waiting for an opponent");
      const bo = await person(url, { name: "Bo", ...options });
      for (const page of [ana, bo]) await finds(page, "ttt-board[data-status=playing]");
      return [ana, bo];
    }

    try {
      await run({ server, person, pair, tell: (note) => notes.push(note) });
    } catch (error) {
      for (const note of notes) t.diagnostic(note);
      for (const tab of tabs()) t.diagnostic(`${tab.address}: ${textsOf(tab, "body")}`);
      throw error;
    } finally {
      for (const tab of tabs()) tab.close();
    }
  });
}
