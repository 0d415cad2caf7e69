// The game's lesson, which plays by itself on the wall while people gather.

import { Lesson } from "../ui/lesson.js";
import { redraw } from "../ui/shell.js";

/**
 * @typedef {object} Playing
 * @property {Wire.Variant | undefined} variant is the variant whose lesson is playing or loading
 * @property {Lesson | null} lesson is null until it has loaded
 */

/** @type {Playing} */
const playing = { variant: undefined, lesson: null };

/** @param {Wire.Variant | undefined} variant is undefined to stop the lesson */
export async function playLesson(variant) {
  if (variant === playing.variant) return;
  playing.variant = variant;
  playing.lesson?.stop();
  playing.lesson = null;
  if (!variant) return;
  const loaded = await Lesson.load(variant).catch(() => null);
  if (playing.variant !== variant || playing.lesson) return;
  if (!loaded) playing.variant = undefined; // the next frame tries again
  playing.lesson = loaded;
  playing.lesson?.playByItself();
  redraw();
}

export const lessonOnWall = () => playing.lesson?.view(null, "h2");
