// The game's sounds and vibrations. Muting stops both.

import { browserStorage } from "./storage.js";

/** @typedef {{ notes: (number | number[])[], beat?: number, buzz?: number[] }} Sound */

/**
 * Each note is a pitch in hertz, or a chord of pitches, and takes one beat, which is in seconds. A
 * buzz is a pattern for navigator.vibrate.
 * @satisfies {Record<string, Sound>}
 */
const SOUNDS = {
  O: { notes: [440], buzz: [8] },
  X: { notes: [587], buzz: [8] },
  notice: { notes: [659, 880] },
  refused: { notes: [196, 185], beat: 0.08, buzz: [30, 40, 30] },
  arrival: { notes: [784, 1047, 988, 1319], buzz: [60, 60, 120] },
  start: { notes: [392, 523, [659, 784]], buzz: [80] },
  low: { notes: [1175, 1175, 1175], beat: 0.07, buzz: [25, 45, 25, 45, 25] },
  line: { notes: [392, 494, 587, 740], beat: 0.06, buzz: [120] },
  win: { notes: [523, 659, 784, [523, 1047], 784, [523, 659, 1047, 1319]], beat: 0.13, buzz: [70, 50, 70, 50, 260] },
  loss: { notes: [392, 330, 262], beat: 0.16, buzz: [140] },
  draw: { notes: [440, 440], beat: 0.16, buzz: [60, 80, 60] },
};

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => browserStorage.get("muted") === "yes";

/** Whether the browser still needs a gesture before it will play sound. */
export const awaitsTap = () => audio?.state !== "running";

export const toggleMuted = () => browserStorage.set("muted", isMuted() ? "" : "yes");

// Browsers allow sound and vibration only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/**
 * Plays sounds one after the other, and vibrates as the last sound says.
 * @param {...keyof typeof SOUNDS} names
 */
export function play(...names) {
  if (audio?.state !== "running" || isMuted()) return;
  /** @type {Sound[]} */
  const sounds = names.map((name) => SOUNDS[name]);
  let start = audio.currentTime;
  for (const { notes, beat = 0.11 } of sounds) {
    for (const [index, chord] of notes.entries()) {
      const length = beat * (index > 1 && index === notes.length - 1 ? 5 : 2);
      for (const frequency of [chord].flat()) playNote(audio, frequency, start, length, 0.2 / Math.sqrt([chord].flat().length));
      start += beat;
    }
    start += beat;
  }
  const buzz = sounds.at(-1)?.buzz;
  if (buzz && "vibrate" in navigator) navigator.vibrate(buzz);
}

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} start
 * @param {number} length
 * @param {number} loudness
 */
function playNote(audio, frequency, start, length, loudness) {
  const note = new OscillatorNode(audio, { type: "triangle", frequency });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  note.connect(volume).connect(audio.destination);
  note.start(start);
  note.stop(start + length);
}
