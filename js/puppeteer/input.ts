// Notes the text that a test enters, and the steps that an element handle makes. Frames and handles type
// through the page's keyboard.
import type { ElementHandle, Page } from 'puppeteer-core';
import { ownerOf, patch } from '../flow/patch.js';
import { currentScope } from '../flow/scope.js';
import type { Link } from '../generated/messages.js';

/** Keyboards in the middle of `type`, which sends each character that has no key through `sendCharacter`. */
const typing = new WeakSet<object>();
const secretHandles = new WeakSet<object>();

/** The handles that look-ups gave to the test, with their locators. Puppeteer has handles of its own too. */
export const chainsOfHandles: WeakMap<object, Link[]> = new WeakMap();

export function noteTypingOn(page: Page): void {
  const prototype = Object.getPrototypeOf(page.keyboard);
  patch(prototype, 'type', async (keyboard, args, call) => {
    currentScope()?.noteTyped(args[0]);
    typing.add(keyboard);
    try {
      return await call(keyboard, args);
    } finally {
      typing.delete(keyboard);
    }
  });
  patch(prototype, 'down', (keyboard, args, call) => {
    if (!typing.has(keyboard)) currentScope()?.noteKey(args[0]);
    return call(keyboard, args);
  });
  // `press` goes through `down` at once, where that call counts as the library's own.
  patch(prototype, 'press', (keyboard, args, call) => {
    if (!typing.has(keyboard)) currentScope()?.noteKey(args[0]);
    return call(keyboard, args);
  });
  patch(prototype, 'sendCharacter', (keyboard, args, call) => {
    if (!typing.has(keyboard)) currentScope()?.noteTyped(args[0]);
    return call(keyboard, args);
  });
}

/** Tells the scope of each step on a handle, so that it knows which waits only lead up to a step. */
export function noteStepsOf(handle: ElementHandle): void {
  for (const name of ['click', 'tap', 'type', 'press', 'select']) {
    patch(ownerOf(handle, name), name, (self, args, call) => {
      if (name === 'type' && secretHandles.has(self)) currentScope()?.noteTyped(args[0], true);
      currentScope()?.noteStepOn(chainsOfHandles.get(self));
      return call(self, args);
    });
  }
}

/** For a handle whose element takes a password or a one-time code. */
export function markSecret(handle: ElementHandle): void {
  secretHandles.add(handle);
  noteStepsOf(handle);
}
