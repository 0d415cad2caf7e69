import { browserStorage } from "./storage.js";

/** Each tune's pitches, in hertz. */
const TUNES = {
  O: [440],
  X: [587],
  notice: [659, 880],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => browserStorage.get("muted") === "yes";
export const toggleMuted = () => browserStorage.set("muted", isMuted() ? "" : "yes");

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (audio?.state !== "running" || isMuted()) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
