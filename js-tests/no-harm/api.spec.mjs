// Makes every call in methods.mjs with its target there, doubled and gone, and writes down what came of it.
import { appendFileSync } from 'node:fs';
import * as methods from './methods.mjs';
import { arrange, observe, STAGE_HTML } from './stage.mjs';

const { test: base, expect } = await import(process.env.TEST_MODULE);

/** A call that should succeed gets time enough for any machine, and one that cannot gets little. */
const PATIENT = { timeout: 20_000 };
const BRIEF = { timeout: 20 };

const test = base.extend({
  stage: [
    async ({ browser }, use) => {
      const page = await browser.newPage({ hasTouch: true, viewport: { width: 400, height: 400 } });
      await page.route('**/stage', (route) => route.fulfill({ contentType: 'text/html', body: STAGE_HTML }));
      await page.route('**/outer', (route) =>
        route.fulfill({
          contentType: 'text/html',
          body: '<iframe name="inner" src="stage" height="350"></iframe>',
        }),
      );
      await use(page);
    },
    { scope: 'worker' },
  ],
});

const note = (name, outcome) => appendFileSync(process.env.OUTCOMES, `${JSON.stringify([name, outcome])}\n`);

/** `call` gets the frame that holds the stage, a selector, `{ timeout }` and the page. */
function check(title, { element, isFramed, takesSelector = true, waitsOnTwins }, call) {
  test(title, async ({ stage: page }) => {
    const url = `http://localhost/${isFramed ? 'outer' : 'stage'}`;
    if (page.url() !== url) await page.goto(url);
    const frame = isFramed ? page.frame('inner') : page;
    const situations = [
      ['there', 1, '#target', PATIENT],
      ['doubled', 2, '#target', waitsOnTwins ? BRIEF : PATIENT],
      ['gone', 0, '#target', BRIEF],
      ...(takesSelector ? [['invalid', 1, '#target[', PATIENT]] : []),
    ];
    // The first run records the third use as optional, so the later run puts its miss first to reach the matcher.
    if (process.env.OUTCOMES.endsWith('later.jsonl')) situations.unshift(...situations.splice(2, 1));
    for (const [situation, copies, selector, options] of situations) {
      await arrange(frame, element, copies);
      note(`${title}, ${situation}`, await observe(frame, () => call(frame, selector, options, page)));
    }
  });
}

const read = async (locator, options) => [
  String(locator),
  await locator.evaluate((it) => it.localName, undefined, options),
];
const rows = (...tables) =>
  tables.flatMap(Object.entries).map(([name, call]) => [name, call, { element: call.element }]);

/** Lets a call written for a locator be made on a page or frame. */
const bound = (frame, selector) =>
  new Proxy(
    {},
    {
      get:
        (_, method) =>
        (...args) =>
          frame[method](selector, ...args),
    },
  );

for (const [name, call, needs] of rows(methods.ACTIONS, methods.LOCATOR_ONLY))
  check(`Locator.${name}`, needs, (page, selector, options) => call(page.locator(selector), options, page));
for (const [name, call, needs] of rows(methods.REFINERS))
  check(`Locator.${name}`, needs, (page, selector, options) =>
    read(call(page.locator(selector), page), options),
  );

test.beforeEach(async ({ stage: page }, { title }) => {
  if (!title.endsWith('toHaveScreenshot')) return;
  await page.goto('http://localhost/stage');
  await arrange(page, 'button', 1);
  await page.locator('main > button').screenshot({ path: test.info().snapshotPath('target.png') });
  await page.screenshot({ path: test.info().snapshotPath('page.png') });
});

for (const [name, values, needs] of rows(methods.LOCATOR_ASSERTIONS)) {
  check(
    `LocatorAssertions.${name}`,
    { ...needs, waitsOnTwins: /Count|HaveText|Aria/.test(name) },
    (page, selector, options) => expect(page.locator(selector))[name](...values, options),
  );
  if (name === 'toHaveScreenshot') continue;
  check(`LocatorAssertions.${name}, negated`, { ...needs, takesSelector: false }, (page, selector) =>
    expect(page.locator(selector)).not[name](...values, BRIEF),
  );
}
for (const [name, values] of rows(methods.PAGE_ASSERTIONS))
  check(`PageAssertions.${name}`, { takesSelector: false, waitsOnTwins: true }, (page, _, options) =>
    expect(page)[name](...values, options === BRIEF && name !== 'toHaveScreenshot' ? PATIENT : options),
  );

check('Page.getByRef', { takesSelector: false }, async (page) => {
  const [, ref] = /button.*?\[ref=(\w+)\]/.exec(await page.ariaSnapshot({ mode: 'ai' }));
  return page.getByRef(ref).textContent(PATIENT);
});

const finds = { takesSelector: false };
for (const [name, find, needs] of rows(methods.FINDERS))
  check(`Locator.${name}`, { ...needs, ...finds }, (page, _, options) =>
    read(find(page.locator('main')), options),
  );

for (const [owner, isFramed] of [
  ['Page', false],
  ['Frame', true],
]) {
  for (const [name, call, needs] of rows(methods.ACTIONS))
    check(`${owner}.${name}`, { ...needs, isFramed }, (frame, selector, options) =>
      call(bound(frame, selector), options),
    );
  for (const [name, call] of rows(methods.PAGE_ONLY)) check(`${owner}.${name}`, { isFramed }, call);
  for (const [name, find, needs] of rows(methods.FINDERS))
    check(`${owner}.${name}`, { ...needs, ...finds, isFramed }, (frame, _, options) =>
      read(find(frame), options),
    );
}

for (const [name, find, needs] of rows(methods.FINDERS))
  check(`FrameLocator.${name}`, { ...needs, ...finds, isFramed: true }, (_, __, options, page) =>
    read(find(page.frameLocator('iframe[name=inner]')), options),
  );
for (const [name, refine] of rows(methods.FRAME_REFINERS))
  check(`FrameLocator.${name}`, { element: 'frame' }, (page, selector, options) =>
    read(refine(page.frameLocator(selector)), options),
  );

const wrapped = (page) => new Proxy({}, { get: (_, name) => page[name] });
check('a page in a Proxy, by locator', {}, (page, selector, options) =>
  wrapped(page).locator(selector).click(options),
);
check('a page in a Proxy, by selector', {}, (page, selector, options) =>
  wrapped(page).click(selector, options),
);

test('the source of every method of a page and a frame', ({ stage: page }) => {
  for (const [owner, object] of Object.entries({ Page: page, Frame: page.mainFrame() }))
    for (let holder = object; holder !== Object.prototype; holder = Object.getPrototypeOf(holder))
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
        if (typeof value === 'function' && value === object[name])
          note(`source of ${owner}.${name}`, String(value));
});
