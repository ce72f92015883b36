// Raw look-ups in evaluated functions: what they record, and that a test cannot tell that they are watched.
import assert from 'node:assert/strict';

const shop = (id) => `<h1>Shop</h1><!--it--><button id="${id}">Save</button><button id="help">Help</button>
  <ul><li class="item">Tea <b>2</b></li><li class="item">Milk <b>3</b></li></ul>`;
const [green, later] = [shop('save'), shop('keep')];
const recorded = (entries) =>
  entries
    .filter(({ found }) => found.length > 0)
    .map(({ locator }) => locator)
    .sort();
const records =
  (...selectors) =>
  ({ entries }) =>
    assert.deepEqual(recorded(entries), selectors.sort());
const queues =
  (selector) =>
  ({ cases }) =>
    assert.deepEqual(
      cases.map(({ kind, proposals }) => [kind, proposals[0]?.link.selector]),
      [['rawMiss', selector]],
    );

export default [
  {
    title: 'a null that the test accepts stays null, and is not queued',
    green,
    later,
    passes: true,
    test: async ({ page, expect, isLater }) =>
      expect(await page.evaluate(() => document.querySelector('#save') === null)).toBe(isLater),
    check: ({ cases, events }) => assert.deepEqual([cases, events], [[], []]),
  },
  {
    title: 'a selector that never hit is not queued when the test fails',
    green,
    fails: /Expected: +false\s+Received: +true/,
    async test({ page, expect, isLater }) {
      await page.evaluate(() => document.querySelector('#banner')?.click());
      expect(isLater).toBe(false);
    },
    check: ({ cases }) => assert.deepEqual(cases, []),
  },
  {
    title: 'results, arguments and handles are those of the plain call',
    green,
    passes: true,
    async test({ page, expect }) {
      const argument = { when: new Date(0), odd: [NaN, undefined, -0, 1n], lookUps: 1, value: /a/g };
      expect(await page.evaluate((given) => document.querySelector('h1') && given, argument)).toEqual(
        argument,
      );
      expect(await page.evaluate(async () => void document.querySelector('h1'))).toBe(undefined);
      const handle = await page.evaluateHandle(() => document.querySelector('#help'));
      expect(await handle.asElement().textContent()).toBe('Help');
      const waited = await page.waitForFunction(() => document.querySelectorAll('.item').length);
      expect(await waited.jsonValue()).toBe(2);
      const isLive = await page.evaluate(() => {
        const items = document.getElementsByClassName('item');
        items[0].remove();
        return items.length === 1;
      });
      expect(isLive).toBe(true);
      // Our own names are out of the function's reach.
      await page.evaluate(() => Object.assign(window, { own: 1, watch: 2, args: 3, result: 4 }));
      // oxlint-disable-next-line no-undef
      expect(await page.evaluate(() => document.querySelector('h1') && [own, watch, args, result])).toEqual([
        1, 2, 3, 4,
      ]);
    },
    check: records('h1', '#help', '.item'),
  },
  {
    title: 'errors are those of the plain call',
    green,
    passes: true,
    async test({ page, expect }) {
      const messageOf = (code) =>
        page.evaluate(code).catch(({ message }) => message.replace(/:\d+:\d+/g, ''));
      // A name that is put together is not seen, so the second of each pair runs unwatched.
      const pairs = [
        [
          () => document.querySelector('#no').click(),
          () => document['query'.concat('Selector')]('#no').click(),
        ],
        [() => document.querySelector('#'), () => document['query'.concat('Selector')]('#')],
        [async () => document.querySelector('h1') && Promise.reject(7), async () => Promise.reject(7)],
      ];
      expect(await messageOf(pairs[0][0])).toMatch(/^page\.evaluate: TypeError/);
      for (const [watched, plain] of pairs) expect(await messageOf(watched)).toBe(await messageOf(plain));
    },
    check: records(),
  },
  {
    title: 'the page has its own methods whenever no watched function runs',
    green: `${green}<script>const native = document.querySelector; window.isNative = () => document.querySelector === native</script>`,
    passes: true,
    async test({ page, expect }) {
      const described = () => [window.isNative(), document.querySelector.name, document.querySelector.length];
      expect(await page.evaluate(described)).toEqual([false, 'querySelector', 1]);
      expect(await page.evaluate(() => [window.isNative(), 'prepareStackTrace' in Error])).toEqual([
        true,
        false,
      ]);
      await page.waitForFunction(() => document.querySelector('#no'), null, { timeout: 200 }).catch(() => {});
      expect(await page.evaluate(() => window.isNative())).toBe(true);
    },
  },
  {
    title: 'a function without a query is not watched',
    green,
    passes: true,
    test: async ({ page, expect }) =>
      expect(
        await page.evaluate(() => Object.getOwnPropertySymbols(window).map(String).join()),
      ).not.toContain('self-heal.watcher'),
  },
  {
    title: 'a call that is not awaited still comes first',
    green,
    passes: true,
    async test({ page, expect }) {
      const heard = page.evaluate(
        () => new Promise((resolve) => (document.querySelector('#save').onclick = () => resolve(1))),
      );
      await page.evaluate(() => document.getElementById('save').click());
      expect(await heard).toBe(1);
    },
  },
  {
    title: "the application's queries are not recorded, whoever sets them off",
    green: `${green}<script>
      onclick = () => document.querySelector('#help');
      window.count = eval("() => document.querySelectorAll('.item').length");
      setInterval(() => document.querySelector('h1') && document.querySelector('#save'), 5);
    </script>`,
    passes: true,
    test: ({ page }) =>
      page.evaluate(async () => {
        await new Promise((resolve) => setTimeout(resolve, 50));
        document.querySelector('#save').click();
        window.count();
      }),
    check(seen) {
      records('#save')(seen);
      assert.equal(seen.entries[0].sites.length, 1);
    },
  },
  {
    title: 'an element is recorded as it was before the script removed it and left the page',
    green: {
      '/': `${green}<script>onclick = (event) => { event.target.remove(); location = '/next' }</script>`,
    },
    passes: true,
    test: ({ page }) => page.evaluate(() => document.querySelector('#save').click()),
    check(seen) {
      records('#save')(seen);
      assert.equal(seen.entries[0].page, '/');
    },
  },
  {
    title: 'queries are watched again in each new document',
    green,
    passes: true,
    async test({ page }) {
      await page.evaluate(() => document.querySelector('h1').id);
      await page.evaluate(() => document.querySelector('#save').id);
      await page.reload();
      await page.evaluate(() => document.querySelector('#help').id);
    },
    check: records('h1', '#save', '#help'),
  },
  {
    title: 'a known element needs no snapshot',
    green,
    passes: true,
    async test({ page, expect, isLater }) {
      await page.evaluate(() => {
        const { getAttributeNames } = Element.prototype;
        window.walked = false;
        Element.prototype.getAttributeNames = function () {
          window.walked ||= this.localName === 'html';
          return getAttributeNames.call(this);
        };
      });
      await page.evaluate(
        () => [document.querySelector('[id="save"]'), document.querySelectorAll('.item')].length,
      );
      expect(await page.evaluate(() => window.walked)).toBe(!isLater);
    },
  },
  {
    title: 'a miss is judged on the page where it happened, though the script goes on',
    green,
    later,
    fails: /Expected: +"Save"/,
    async test({ page, expect }) {
      const text = await page.evaluate(() => {
        const text = document.querySelector('#save')?.textContent;
        document.querySelector('body').replaceChildren();
        return text;
      });
      expect(text).toBe('Save');
    },
    check: queues('#keep'),
  },
  {
    title: 'an element that is only late is not queued',
    green,
    later: `<h1>Shop</h1><script>window.load = () => (document.body.innerHTML = ${JSON.stringify(green)})</script>`,
    fails: /Cannot read properties of null/,
    test: ({ page }) =>
      page.evaluate(() => {
        const button = document.querySelector('#save');
        window.load?.();
        button.click();
      }),
    check: ({ cases }) => assert.deepEqual(cases, []),
  },
  {
    title: "a locator's function is watched, in a frame too",
    green: { '/': '<iframe src="/inner"></iframe>', '/inner': green },
    later: { '/': '<iframe src="/inner"></iframe>', '/inner': later },
    fails: /Cannot read properties of null/,
    test: ({ page }) =>
      page
        .frameLocator('iframe')
        .locator('body')
        .evaluate((body) => body.querySelector('#save').click()),
    check: queues('#keep'),
  },
  {
    title: "a frame's wait is queued when it runs out",
    green,
    later,
    fails: /waitForFunction: Timeout 2500ms exceeded/,
    test: ({ page }) => page.mainFrame().waitForFunction(() => document.querySelector('#save')),
    check: queues('#keep'),
  },
  {
    title: 'a state that the selector demands gets no stand-in',
    green: '<h1>Shop</h1><p id="state" class="note alert-success">Order 7</p>',
    later: '<h1>Shop</h1><p id="state" class="note alert-danger">Order 7</p>',
    fails: /Cannot read properties of null/,
    test: ({ page }) => page.evaluate(() => document.querySelector('.alert-success').id),
    check: queues(undefined),
  },
  {
    title: 'a destructive control is flagged, since the script may click it',
    green: green.replace('Save', 'Delete account'),
    later: later.replace('Save', 'Delete account'),
    fails: /Cannot read properties of null/,
    test: ({ page }) => page.evaluate(() => document.querySelector('#save').click()),
    check: ({ cases }) =>
      assert.deepEqual(
        cases[0].verdict.rulings.map(({ rule }) => rule),
        ['destructive'],
      ),
  },
  {
    title: 'a loop over a long list is recorded by its first turns',
    green: `<ul>${Array.from({ length: 300 }, (_, n) => `<li><b>Item ${'abcdefghijkl'[n % 12]}</b></li>`).join('')}</ul>`,
    passes: true,
    test: ({ page }) =>
      page.evaluate(() => Array.from(document.body.firstChild.children, (row) => row.querySelector('b').id)),
    check: ({ entries }) => assert.equal(entries[0].found.length, 10),
  },
];
