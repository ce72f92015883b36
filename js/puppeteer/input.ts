// Notes the text that a test enters. Frames and element handles type through the page's keyboard.
import type { ElementHandle, Page } from 'puppeteer-core';
import { ownerOf, patch } from '../flow/patch.js';
import { currentScope } from '../flow/scope.js';

/** Keyboards in the middle of `type`, which sends each character that has no key through `sendCharacter`. */
const typing = new WeakSet<object>();
const secretHandles = new WeakSet<object>();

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

/** For a handle whose element takes a password or a one-time code. */
export function markSecret(handle: ElementHandle): void {
  secretHandles.add(handle);
  patch(ownerOf(handle, 'type'), 'type', (self, args, call) => {
    if (secretHandles.has(self)) currentScope()?.noteTyped(args[0], true);
    return call(self, args);
  });
}
