// Notes the text that a keyboard or an element handle enters.
import { patch } from '../flow/patch.js';
import { currentScope } from '../flow/scope.js';

export function noteTyping(prototype: object): void {
  for (const name of ['fill', 'type', 'insertText']) {
    patch(prototype, name, (self, args, call) => {
      currentScope()?.noteTyped(args[0]);
      return call(self, args);
    });
  }
  for (const name of ['press', 'down']) {
    patch(prototype, name, (self, args, call) => {
      currentScope()?.noteKey(args[0]);
      return call(self, args);
    });
  }
}
