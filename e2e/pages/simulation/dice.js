import { createHash } from "node:crypto";

/** Choices that depend only on a seed, and on how many were made before. */
export class Dice {
  #rolls = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(n) {
    return (
      createHash("sha256")
        .update(`${this.seed} ${this.#rolls++}`)
        .digest()
        .readUInt32BE() % n
    );
  }

  oneIn = (n) => this.below(n) === 0;
  pick = (list) => list[this.below(list.length)];
}
