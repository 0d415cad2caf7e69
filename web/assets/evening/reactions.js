// The reactions of a play-off's audience, which float up the wall and the phones.

import { Feed } from "../lib/feed.js";
import { FloatingReactions } from "../ui/reactions.js";
import { redraw } from "../ui/shell.js";

export const audienceReactions = new FloatingReactions();

/** @type {{ evening: string, feed: Feed<Wire.ReactionsScreen> | null }} */
const followed = { evening: "", feed: null };

/** @param {string} evening is "" to stop following */
export function followReactions(evening) {
  if (evening === followed.evening) return;
  followed.feed?.close();
  Object.assign(followed, { evening, feed: null });
  if (!evening) return;
  let lastBatch = 0;
  const update = () => {
    const { batch = 0, emoji = [] } = followed.feed?.latest ?? {};
    // The first frame may be from long before this page came.
    if (lastBatch > 0 && batch !== lastBatch) for (const one of emoji) audienceReactions.add(one);
    lastBatch = batch;
    redraw();
  };
  followed.feed = new Feed("reactions", update, () => ({ query: `tournament=${evening}` }));
}
