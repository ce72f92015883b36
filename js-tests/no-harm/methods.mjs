// One call for each method of Playwright that takes a selector or works on a locator.
// A call gets the subject, `{ timeout }` and the page.

const FILE = { name: 'note.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') };

/** What the target is in the call. The default is a button. */
const on = (element, call) => Object.assign(call, { element });

/** Methods that a page and a frame also have, with the selector as the first argument. */
export const ACTIONS = {
  check: on('checkbox', (it, o) => it.check(o)),
  click: (it, o) => it.click(o),
  dblclick: (it, o) => it.dblclick(o),
  dispatchEvent: (it, o) => it.dispatchEvent('click', { detail: 3 }, o),
  fill: on('field', (it, o) => it.fill('Lima', o)),
  focus: (it, o) => it.focus(o),
  getAttribute: (it, o) => it.getAttribute('title', o),
  hover: (it, o) => it.hover(o),
  innerHTML: (it, o) => it.innerHTML(o),
  innerText: (it, o) => it.innerText(o),
  inputValue: on('field', (it, o) => it.inputValue(o)),
  isChecked: on('checked', (it, o) => it.isChecked(o)),
  isDisabled: (it, o) => it.isDisabled(o),
  isEditable: on('field', (it, o) => it.isEditable(o)),
  isEnabled: (it, o) => it.isEnabled(o),
  isHidden: (it) => it.isHidden(),
  isVisible: (it) => it.isVisible(),
  press: on('field', (it, o) => it.press('Shift+A', o)),
  selectOption: on('select', (it, o) => it.selectOption({ label: 'Large' }, o)),
  setChecked: on('checkbox', (it, o) => it.setChecked(true, o)),
  setInputFiles: on('file', (it, o) => it.setInputFiles(FILE, o)),
  tap: (it, o) => it.tap(o),
  textContent: (it, o) => it.textContent(o),
  type: on('field', (it, o) => it.type('ab', o)),
  uncheck: on('checked', (it, o) => it.uncheck(o)),
};

/** Methods that make a locator from a page, a frame, a frame locator or another locator. */
export const FINDERS = {
  locator: (root) => root.locator('button', { hasText: 'Save' }),
  frameLocator: on('frame', (root) => root.frameLocator('#target').locator('p')),
  getByAltText: (root) => root.getByAltText('Disk'),
  getByLabel: on('field', (root) => root.getByLabel('City')),
  getByPlaceholder: on('field', (root) => root.getByPlaceholder(/^town$/i)),
  getByRole: (root) => root.getByRole('button', { name: 'Save', disabled: false }),
  getByTestId: (root) => root.getByTestId('save'),
  getByText: (root) => root.getByText('Save', { exact: true }),
  getByTitle: (root) => root.getByTitle('Keep it'),
};

/** Methods that make one locator from another. */
export const REFINERS = {
  and: (it, page) => it.and(page.getByRole('button')),
  contentFrame: on('frame', (it) => it.contentFrame().locator('p')),
  describe: (it) => it.describe('the button'),
  filter: (it, page) => it.filter({ has: page.locator('img'), hasNotText: 'Cancel' }),
  first: (it) => it.first(),
  last: (it) => it.last(),
  nth: (it) => it.nth(0),
  or: (it, page) => it.or(page.locator('#never')),
  visible: (it) => it.visible(),
  within: (it, page) => it.within(page.locator('main')),
};

export const FRAME_REFINERS = {
  first: (frame) => frame.first().locator('p'),
  last: (frame) => frame.last().locator('p'),
  nth: (frame) => frame.nth(0).locator('p'),
  owner: (frame) => frame.owner(),
};

const tag = (element) => element.localName;
const tags = (elements) => elements.map((element) => element.localName);

export const LOCATOR_ONLY = {
  all: async (it) => (await it.all()).map(String),
  allInnerTexts: (it) => it.allInnerTexts(),
  allTextContents: (it) => it.allTextContents(),
  ariaSnapshot: (it, o) => it.ariaSnapshot(o),
  ariaSnapshotJSON: (it, o) => it.ariaSnapshotJSON(o),
  blur: (it, o) => it.blur(o),
  boundingBox: (it, o) => it.boundingBox(o),
  clear: on('field', (it, o) => it.clear(o)),
  count: (it) => it.count(),
  description: (it) => [it.description(), it.describe('named').description()],
  dragTo: (it, o, page) => it.dragTo(page.locator('#bin'), o),
  drop: (it, o) => it.drop({ data: { 'text/plain': 'hello' } }, o),
  elementHandle: async (it, o) => (await it.elementHandle(o)).evaluate(tag),
  elementHandles: async (it) => (await it.elementHandles()).length,
  evaluate: (it, o) => it.evaluate((element, suffix) => element.localName + suffix, '!', o),
  evaluateAll: (it) => it.evaluateAll(tags),
  evaluateHandle: async (it, o) => (await it.evaluateHandle(tag, undefined, o)).jsonValue(),
  hideHighlight: (it) => it.hideHighlight(),
  highlight: (it) => it.highlight().then(() => it.hideHighlight()),
  normalize: async (it) => String(await it.normalize()),
  page: (it, _, page) => it.page() === page,
  pressSequentially: on('field', (it, o) => it.pressSequentially('ab', o)),
  screenshot: async (it, o) => (await it.screenshot(o)).subarray(0, 24).toString('hex'),
  scrollIntoViewIfNeeded: (it, o) => it.scrollIntoViewIfNeeded(o),
  selectText: on('field', (it, o) => it.selectText(o)),
  toString: (it) => String(it),
  waitFor: (it, o) => it.waitFor(o),
  waitForFunction: (it, o) => it.waitForFunction((element) => element.isConnected, undefined, o),
};

const present = (selector) => document.querySelector(selector)?.localName;

/** A call gets the page or frame, the selector and `{ timeout }`. */
export const PAGE_ONLY = {
  $: async (page, selector) => (await page.$(selector))?.evaluate(tag),
  $$: async (page, selector) => (await page.$$(selector)).length,
  $eval: (page, selector) => page.$eval(selector, tag),
  $$eval: (page, selector) => page.$$eval(selector, tags),
  dragAndDrop: (page, selector, o) => page.dragAndDrop(selector, '#bin', o),
  evaluate: (page, selector) => page.evaluate(present, selector),
  evaluateHandle: async (page, selector) => (await page.evaluateHandle(present, selector)).jsonValue(),
  waitForFunction: async (page, selector, o) =>
    (await page.waitForFunction(present, selector, o)).jsonValue(),
  waitForSelector: async (page, selector, o) => (await page.waitForSelector(selector, o)).evaluate(tag),
};

/** Each matcher's arguments, which hold on the target. */
export const LOCATOR_ASSERTIONS = {
  toBeAttached: [],
  toBeChecked: on('checked', []),
  toBeDisabled: on('disabled', []),
  toBeEditable: on('field', []),
  toBeEmpty: on('empty', []),
  toBeEnabled: [],
  toBeFocused: on('focused', []),
  toBeHidden: on('empty', []),
  toBeInViewport: [],
  toBeVisible: [],
  toContainClass: ['wide'],
  toContainText: ['av'],
  toHaveAccessibleDescription: ['Keep it'],
  toHaveAccessibleErrorMessage: on('field', ['Too short']),
  toHaveAccessibleName: [/Save/],
  toHaveAttribute: ['title', 'Keep it'],
  toHaveClass: ['wide action'],
  toHaveCount: [1],
  toHaveCSS: ['display', 'inline-block'],
  toHaveId: ['target'],
  toHaveJSProperty: ['disabled', false],
  toHaveRole: ['button'],
  toHaveScreenshot: ['target.png'],
  toHaveText: [['Save']],
  toHaveValue: on('field', ['Oslo']),
  toHaveValues: on('multiple', [['Small']]),
  toMatchAriaSnapshot: ['- button /Save/'],
};

export const PAGE_ASSERTIONS = {
  toHaveScreenshot: ['page.png'],
  toHaveTitle: ['Stage'],
  toHaveURL: [/stage/],
  toMatchAriaSnapshot: ['- heading "Order"'],
};
