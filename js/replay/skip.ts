// Leaves a step out of a test, to learn whether the test would notice.
import type { LocatorCall } from '../flow/call.js';
import type { TestScope } from '../flow/scope.js';

const ACTION =
  /^(click|dblclick|tap|check|uncheck|setChecked|fill|clear|type|press\w*|select\w*|hover|focus|dispatchEvent|setInputFiles|uploadFile)$/;

export async function withoutTheAction<Result>(
  scope: TestScope,
  call: LocatorCall<Result>,
  asUsual: (call: LocatorCall<Result>) => Promise<Result>,
  noteSkip: () => void,
): Promise<Result> {
  // An element that stays in the page is out of our reach, so its step is never left out, and never proven.
  if (call.driver.dialect === 'dom') return asUsual(call);
  if (!call.handsOver) {
    scope.noteTyped(call.typed);
    noteSkip();
    return undefined as Result;
  }
  return new Proxy((await asUsual(call)) as Result & object, {
    get(target, name) {
      const member = Reflect.get(target, name, target);
      if (typeof member !== 'function' || name === 'constructor') return member;
      return ACTION.test(String(name)) ? async () => noteSkip() : member.bind(target);
    },
  });
}
