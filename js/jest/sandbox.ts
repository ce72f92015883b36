// What `self-heal` is inside the sandbox of our environment: the copy outside it, which has the test's scope.
import type * as Api from '../index.js';

export const { healing, HealingError }: typeof Api = Reflect.get(globalThis, Symbol.for('self-heal.api'));
