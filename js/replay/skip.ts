// Leaves a step out of a test, to learn whether the test would notice.
import type { Errand } from '../flow/errand.js';
import type { TestScope } from '../flow/scope.js';

/** Calls that hand the test a locator or a handle, on which it then acts by itself. */
const HANDS_OUT = new Set(['resolve', 'anchor']);
/** Calls whose element stays in the page, out of our reach. Their step is never left out, and so never proven. */
const IN_PAGE = new Set(['find', 'querySelector', 'querySelectorAll', 'getElementsByClassName']);
const ACTION =
  /^(click|dblclick|tap|check|uncheck|setChecked|fill|clear|type|press\w*|select\w*|hover|focus|dispatchEvent|setInputFiles|uploadFile)$/;

export async function withoutTheAction<Result>(
  scope: TestScope,
  errand: Errand<Result>,
  asUsual: (errand: Errand<Result>) => Promise<Result>,
  noteSkip: () => void,
): Promise<Result> {
  const { method } = errand.use;
  if (IN_PAGE.has(method)) return asUsual(errand);
  if (!HANDS_OUT.has(method)) {
    scope.noteTyped(errand.typed);
    noteSkip();
    return undefined as Result;
  }
  return new Proxy((await asUsual(errand)) as Result & object, {
    get(target, name) {
      const member = Reflect.get(target, name, target);
      if (typeof member !== 'function' || name === 'constructor') return member;
      return ACTION.test(String(name)) ? async () => noteSkip() : member.bind(target);
    },
  });
}
