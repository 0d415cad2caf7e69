// The game's lesson, which plays by itself while people gather.

import { Lesson } from "../ui/lesson.js";
import { redraw } from "../ui/shell.js";

/** @type {Lesson | null} */
let lesson = null;
/** @type {Wire.Variant | undefined} */
let wanted;

/** @param {Wire.Variant | undefined} variant is left out to stop */
export async function playLesson(variant) {
  if (variant === wanted) return;
  wanted = variant;
  lesson?.stop();
  lesson = null;
  if (!variant) return;
  const loaded = await Lesson.load(variant).catch(() => null);
  if (wanted !== variant || lesson) return;
  if (!loaded) wanted = undefined; // the next frame tries again
  lesson = loaded;
  lesson?.playByItself();
  redraw();
}

export const lessonOnWall = () => lesson?.view(null, "h2");
