// Notes the text that a keyboard or an element handle enters, and the steps that a handle makes.
import { patch } from '../flow/patch.js';
import { currentScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';

const TYPING = ['fill', 'type', 'insertText'];
const PRESSING = ['press', 'down'];
const OTHER_STEPS = ['click', 'dblclick', 'tap', 'check', 'uncheck', 'selectOption'];

/** The locator by which a look-up found each element handle. */
export const chainsOfHandles: WeakMap<object, Link[]> = new WeakMap();

export function noteInput(prototype: object): void {
  for (const name of [...TYPING, ...PRESSING, ...OTHER_STEPS]) {
    patch(prototype, name, (self, args, call) => {
      const scope = currentScope();
      if (TYPING.includes(name)) scope?.noteTyped(args[0]);
      if (PRESSING.includes(name)) scope?.noteKey(args[0]);
      scope?.noteStepOn(chainsOfHandles.get(self));
      return call(self, args);
    });
  }
}
