// The test's own call is made at once and untouched, so it sees what it would see without us.
import assert from 'node:assert/strict';

const button = (id, does = '') => `<!--it--><button id="${id}" class="btn" onclick="${does}">Save</button>`;
const page = (id, more = '') => `<h1>Profile</h1>${button(id)}<a href="#help">Help</a>${more}`;
const FLASH =
  "this.insertAdjacentHTML('afterend', '<p id=flash>Saving</p>'); setTimeout(() => flash.remove(), 900)";
const FREEZE =
  'setTimeout(() => { console.log(0); for (const end = Date.now() + 3500; Date.now() < end; ); })';
/** Holds the page once, at the first style of the heading that a script in the page asks for. */
const SLOW_SNAPSHOT = `<script>
  const styleOf = getComputedStyle;
  getComputedStyle = (element, pseudo) => {
    if (window.isSlow && element.localName === 'h1') {
      isSlow = false;
      console.log('held');
      for (const end = Date.now() + 2500; Date.now() < end; );
    }
    return styleOf(element, pseudo);
  };
</script>`;
const TAB = '<!--it--><div role=tab aria-label="Price tab">Price</div>';
const COVERED_LINK =
  '<a href=#prices aria-label="Open the Price table" style="pointer-events: none">Table</a>';
/** Shows the tab once a click has begun to wait for the link. */
const LATE_TAB = `<script>
  addEventListener('__playwright_mark_target__', () => document.body.insertAdjacentHTML('beforeend', '${TAB}'), { once: true });
</script>`;
const never = () => new Promise(() => {});
const job = (ms) => `<h1>Export</h1><p id=running class=state>Export of routes</p>
  <script>setTimeout(() => { running.id = 'finished'; document.title = 'over'; }, ${ms})</script>`;

/** The time from a call's start to its heal, which is added to the test's limit. */
async function waitOf(test, call) {
  const limit = test.info().timeout;
  await call();
  return test.info().timeout - limit;
}

export default [
  {
    title: 'a state that passes is read, and recorded',
    green: button('save', FLASH),
    async test({ page, expect }) {
      await page.locator('#save').click();
      expect(await page.locator('#flash').textContent()).toBe('Saving');
    },
    passes: true,
    check: ({ entries }) => assert.equal(entries.length, 2),
  },
  {
    title: 'a panel that fills just after its check is recorded',
    green: `<h1>Desk</h1><aside id=inbox><h2>Inbox</h2></aside><script>
      addEventListener('__playwright_mark_target__', () => queueMicrotask(() => inbox.append('No letters')), { once: true, capture: true })</script>`,
    later: '<h1>Desk</h1><aside id=app-inbox><h2>Inbox</h2>No letters</aside>',
    test: ({ page, expect }) => expect(page.locator('#inbox')).toBeVisible(),
    heals: 'HIGH',
  },
  {
    title: 'a frozen page fails as it does without us',
    green: page('frost'),
    async test({ page, isLater }) {
      await page.locator('#frost').hover();
      if (isLater) await Promise.race([page.waitForEvent('console'), page.evaluate(FREEZE).then(never)]);
      await page.locator('#frost').click({ timeout: isLater ? 500 : 20_000 });
    },
    fails: /locator\.click: Timeout 500ms exceeded/,
  },
  {
    title: 'a read that waits runs no locator handler',
    green: `<div id=offer>Offer</div><script>
      setTimeout(() => offer.insertAdjacentHTML('beforeend', '<b id=code>AUTUMN</b>'), 600)</script>`,
    async test({ page, expect }) {
      let handled = 0;
      await page.addLocatorHandler(page.locator('#offer'), async () => handled++, { noWaitAfter: true });
      expect([await page.locator('#code').textContent(), handled]).toEqual(['AUTUMN', 0]);
    },
    passes: true,
  },
  {
    title: 'an element that was recorded and then removed can be collected',
    green: `<div id=box>${button('save', 'box.remove()')}</div><script>held = new WeakRef(box)</script>`,
    async test({ page, expect }) {
      await page.locator('#box').locator('#save').dispatchEvent('click');
      await expect.poll(() => page.requestGC().then(() => page.evaluate('!held.deref()'))).toBe(true);
    },
    passes: true,
  },
  {
    title: 'a last check that is not awaited ends with its test',
    green: page('save'),
    async test({ page, expect }) {
      await page.locator('#save').click();
      void expect(page.locator('#save')).toBeVisible();
      await page.title();
    },
    passes: true,
  },
  {
    title: 'calls that nobody awaited get back the time that recording took from them',
    green: page('save', SLOW_SNAPSHOT),
    later: '',
    async test({ page, expect, isLater }) {
      if (isLater) return;
      const save = page.locator('#save');
      await page.evaluate('isSlow = true');
      void save.innerText().then(() => expect.soft(page.locator('h1')).toHaveText('Profile'));
      // The test ends while the first call is being recorded, and the second has yet to start.
      await page.waitForEvent('console');
    },
    passes: true,
  },
  {
    title: 'a call that is not strict is narrowed when a hidden namesake comes first',
    green: page('keep'),
    later: `<aside hidden><button class=btn>Close</button></aside>${page('keep')}`,
    test: ({ page }) => page.click('.btn'),
    heals: 'MID',
    rule: 'several-matches',
  },
  {
    title: 'a click that is stuck on a namesake which came before its element is narrowed',
    green: `<h1>Order</h1>${TAB}`,
    later: `<h1>Order</h1>${COVERED_LINK}${LATE_TAB}`,
    test: ({ page }) => page.getByLabel('Price tab').click(),
    heals: 'MID',
    rule: 'several-matches',
  },
  {
    title: 'a click that is stuck on a namesake fails if its element never comes',
    green: `<h1>Order</h1>${TAB}`,
    later: `<h1>Order</h1>${COVERED_LINK}`,
    test: ({ page }) => page.getByLabel('Price tab').click(),
    fails: /locator\.click: Timeout 2500ms exceeded[^]*intercepts pointer events/,
  },
  {
    title: 'a call that is not strict does not pass to a namesake when its own element is hidden',
    green: page('keep', '<button class=btn>Discard</button>'),
    later: page('keep', '<button class=btn>Discard</button><style>#keep { display: none }</style>'),
    test: ({ page }) => page.click('.btn'),
    fails: /page\.click: Timeout 2500ms exceeded/,
  },
  ...Object.entries({
    press: [(id) => `<input id=${id} onkeydown="this.remove()">`, 'Enter'],
    fill: [(id) => `<input id=${id} oninput="this.remove()">`, 'Leeks'],
    selectOption: [(id) => `<select id=${id} onchange="this.remove()"><option>S<option>M</select>`, 'M'],
  }).map(([method, [field, value]]) => ({
    title: `a field that ${method} takes away at once is recorded`,
    green: `<h1>Order</h1><label>Size <!--it-->${field('size')}</label>`,
    later: `<h1>Order</h1><label>Size <!--it-->${field('app-size')}</label>`,
    test: ({ page }) => page.locator('#size')[method](value),
    heals: 'HIGH',
  })),
  {
    title: 'a frame that never loads does not hold up a sure heal',
    green: page('save'),
    later: page(
      'store',
      `<script>onload = () => document.body.insertAdjacentHTML('beforeend', '<iframe src="/ad?delay=60000"></iframe>')</script>`,
    ),
    async test({ page, expect, test }) {
      expect(await waitOf(test, () => page.locator('#save').click({ timeout: 40_000 }))).toBeLessThan(30_000);
    },
    heals: 'HIGH',
  },
  {
    title: 'a long poll does not hold up a sure heal',
    green: page('save'),
    later: page('store', "<script>fetch('/news?delay=60000')</script>"),
    async test({ page, expect, test }) {
      expect(await waitOf(test, () => page.locator('#save').click({ timeout: 40_000 }))).toBeLessThan(30_000);
    },
    heals: 'HIGH',
  },
  {
    title: 'a wait for a late state does not heal to the state before it',
    green: job(0),
    later: job(1500),
    async test({ page, expect }) {
      await page.locator('#finished').waitFor({ timeout: 15_000 });
      expect(await page.title()).toBe('over');
    },
    passes: true,
  },
  {
    title: 'a check heals only after its whole timeout, and then at once',
    green: page('keep'),
    later: page('app-keep'),
    async test({ page, expect, test, isLater }) {
      const first = await waitOf(test, () => expect(page.locator('#keep')).toBeVisible());
      await page.reload();
      const second = await waitOf(test, () => expect(page.locator('#keep')).toBeVisible({ timeout: 40_000 }));
      if (isLater) expect([first >= 2500, second < 30_000]).toEqual([true, true]);
    },
    heals: 'HIGH',
  },
  {
    title: "the test's own signal still aborts its call",
    green: page('save'),
    later: '<h1>Profile</h1>',
    async test({ page, expect, isLater }) {
      const signal = AbortSignal.timeout(isLater ? 600 : 20_000);
      const error = await page
        .locator('#save')
        .click({ signal, timeout: 0 })
        .catch((it) => it);
      expect(error?.name).toBe(isLater ? 'AbortError' : undefined);
    },
    passes: true,
  },
  {
    title: 'two calls at once each record their own element',
    green: '<h1>Route</h1><p id=from>Oslo</p><b id=to>Lima</b>',
    later: '<h1>Route</h1><p id=app-from>Oslo</p><b id=app-to>Lima</b>',
    async test({ page, expect }) {
      const texts = await Promise.all(['#from', '#to'].map((id) => page.locator(id).textContent()));
      expect(texts).toEqual(['Oslo', 'Lima']);
    },
    heals: true,
  },
];
