// What each of Playwright's methods asks of its element.
import type { Action, Reads } from '../generated/messages.js';

export interface Method {
  action: Action;
  reads?: Reads;
  /** The place of its options among the arguments after the selector. Without one it does not wait. */
  options?: number;
  needsVisible?: boolean;
  /** Its first argument is text that it enters. */
  types?: boolean;
  list?: boolean;
  passive?: boolean;
  /** Whether a result is that of a locator which finds nothing. */
  isEmpty?(result: any): boolean;
}

function each(names: string, method: Method): Record<string, Method> {
  return Object.fromEntries(names.split(' ').map((name) => [name, method]));
}

const hasNone = (items: unknown[]) => items.length === 0;

/** The methods of a locator. A page or a frame has many of them too, with a selector in front. */
const SHARED: Record<string, Method> = {
  ...each('click dblclick tap check uncheck', { action: 'click', options: 0, needsVisible: true }),
  setChecked: { action: 'click', options: 1, needsVisible: true },
  press: { action: 'click', options: 1 },
  dispatchEvent: { action: 'click', options: 2 },
  fill: { action: 'type', options: 1, needsVisible: true, types: true },
  type: { action: 'type', options: 1, types: true },
  selectOption: { action: 'type', options: 1, needsVisible: true },
  setInputFiles: { action: 'type', options: 1 },
  hover: { action: 'hover', options: 0, needsVisible: true },
  focus: { action: 'hover', options: 0 },
  ...each('textContent innerText innerHTML', { action: 'read', reads: 'text', options: 0 }),
  inputValue: { action: 'read', reads: 'value', options: 0 },
  ...each('isChecked isDisabled isEditable isEnabled', { action: 'read', reads: 'state', options: 0 }),
  getAttribute: { action: 'read', reads: 'attribute', options: 1 },
  isVisible: { action: 'read', passive: true, needsVisible: true, isEmpty: (shows) => !shows },
  isHidden: { action: 'read', passive: true, needsVisible: true, isEmpty: (isHidden) => isHidden },
};

const WAIT: Method = { action: 'assert', options: 0, needsVisible: true };

export const LOCATOR_METHODS: Record<string, Method> = {
  ...SHARED,
  pressSequentially: { action: 'type', options: 1, types: true },
  clear: { action: 'type', options: 0, needsVisible: true },
  blur: { action: 'hover', options: 0 },
  ...each('scrollIntoViewIfNeeded selectText', { action: 'hover', options: 0, needsVisible: true }),
  ...each('dragTo drop', { action: 'hover', options: 1, needsVisible: true }),
  boundingBox: { action: 'read', options: 0 },
  ...each('ariaSnapshot ariaSnapshotJSON', { action: 'read', reads: 'text', options: 0 }),
  elementHandle: { action: 'read', reads: 'anything', options: 0 },
  ...each('evaluate evaluateHandle', { action: 'read', reads: 'anything', options: 2 }),
  waitFor: WAIT,
  waitForFunction: { action: 'assert', reads: 'anything', options: 2 },
  ...each('allInnerTexts allTextContents', { action: 'read', reads: 'text', list: true, isEmpty: hasNone }),
  ...each('all elementHandles', { action: 'read', reads: 'anything', list: true, isEmpty: hasNone }),
  evaluateAll: { action: 'read', reads: 'anything', list: true },
  count: { action: 'read', passive: true, list: true, isEmpty: (count) => count === 0 },
  screenshot: { action: 'read', passive: true },
};

export const FRAME_METHODS: Record<string, Method> = {
  ...SHARED,
  dragAndDrop: { action: 'hover', options: 1, needsVisible: true },
  waitForSelector: WAIT,
  $eval: { action: 'read', reads: 'anything' },
  $$: { action: 'read', reads: 'anything', list: true, isEmpty: hasNone },
  $$eval: { action: 'read', reads: 'anything', list: true },
  $: { action: 'read', passive: true, isEmpty: (handle) => !handle },
};

/** Those of a frame's methods that an element handle has too. */
export const HANDLE_METHODS: string[] = ['$', '$$', '$eval', '$$eval', 'waitForSelector'];

/** The methods for which Playwright marks the element in the page, before it acts on it. */
export const ANNOUNCING: Set<string> = new Set(
  `click dblclick tap check uncheck setChecked press fill type pressSequentially clear selectOption setInputFiles
  hover focus blur textContent innerText innerHTML inputValue getAttribute isChecked isDisabled isEditable
  isEnabled`.split(/\s+/),
);

/** A drag has pressed the mouse by the time that it looks for its target, so it cannot be made twice. */
export const DRAGGING: Set<string> = new Set(['dragTo', 'dragAndDrop']);

/** The methods of a page or a frame that take a function and no selector. */
export const EVALUATING_METHODS: string[] = ['evaluate', 'evaluateHandle', 'waitForFunction'];

/** A method as one call uses it. */
export function asCalled(method: Method, options: { state?: string; force?: boolean } | undefined): Method {
  if (options?.force || (method === WAIT && options?.state === 'attached'))
    return { ...method, needsVisible: false };
  const waitsForAbsence = method === WAIT && ['hidden', 'detached'].includes(options?.state ?? '');
  return waitsForAbsence
    ? { ...method, passive: true, needsVisible: options?.state === 'hidden', isEmpty: () => true }
    : method;
}
