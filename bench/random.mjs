// Seeded choices, so that one seed always gives the same pages.
import { createHash } from 'node:crypto';

export class Random {
  #seed;
  #draws = 0;

  /** @param {string | number} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  #digest() {
    return createHash('sha256').update(`${this.#seed}:${this.#draws++}`).digest();
  }

  /**
   * A whole number from 0 up to, but without, `limit`.
   * @param {number} limit
   */
  below(limit) {
    return this.#digest().readUInt32BE() % limit;
  }

  /** Six letters and digits, as a bundler puts in a class name. */
  hash() {
    return this.#digest().readUIntBE(0, 6).toString(36).slice(-6);
  }

  /**
   * @template T
   * @param {readonly T[]} items
   * @returns {T[]}
   */
  shuffled(items) {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}
