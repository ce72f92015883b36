// The hook through which offline repair watches and steers a test that it runs again.
import type { Errand } from './errand.js';
import type { TestScope } from './scope.js';

export interface Overseer {
  testStarted(scope: TestScope): void;
  testEnded(scope: TestScope, passed: boolean, error?: string): void;
  /** Takes over a look-up. `asUsual` carries it out, or another in its place, as the mode would. */
  lookUp<Result>(
    scope: TestScope,
    errand: Errand<Result>,
    asUsual: (errand: Errand<Result>) => Promise<Result>,
  ): Promise<Result>;
}

/** The overseer of this run, if it is a replay. */
export function overseer(): Overseer | undefined {
  return process.env.SELF_HEAL_REPLAY ? require('../replay/index.js').overseer() : undefined;
}
