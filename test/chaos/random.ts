import { hash } from 'node:crypto';

/** A sequence of choices that depends only on its seed. */
export class Random {
  #drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  /** From 0 up to, but not including, 1. */
  fraction() {
    return hash('sha256', `${this.seed}/${this.#drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }
}
