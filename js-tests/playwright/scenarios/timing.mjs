// When a heal is tried, how often, and what a test notices of it.
import assert from 'node:assert/strict';
import { errors } from '@playwright/test';
import { healing } from '../../../dist/index.js';

const after = (ms, html) =>
  `<script>setTimeout(() => (slot.innerHTML = ${JSON.stringify(html)}), ${ms})</script>`;
const button = (id, text = 'Save') => `<!--it--><button id="${id}" class="btn">${text}</button>`;
const page = (id, text) => `<h1>Profile</h1>${button(id, text)}<a href="#help">Help</a>`;
const NEXT = '<!--it--><button id=next2 class=next onclick="clicks.push(2)">Next</button>';
const wizard = (ms) => `<script>clicks = []</script><div id=slot><!--it--><button id=next1 class=next
  onclick='clicks.push(1); setTimeout(() => (slot.innerHTML = ${JSON.stringify(NEXT)}), ${ms})'>Next</button></div>`;
const steps = (name) => ({
  '/': `<h1>Address</h1><!--it--><button class="${name}">Next</button><button>Back</button>`,
  '/pay': `<h1>Payment</h1><button>Next offer</button><!--it--><button class="${name}">Pay</button>`,
});
const WORDS = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo', 'Foxtrot'];
const many = (prefix) => WORDS.map((word) => button(prefix + word, word)).join('');
const BANNER = `<div><!--it--><button class="close" onclick="this.remove()">Close</button></div>`;
/** Addresses are masked, so they tell the items apart, but no selector can name one. */
const recipients = (first) => `<h1>Share with</h1><ul id="people">
  <!--it--><li ${first} onclick="this.remove()">kim@example.com</li><li onclick="this.remove()">ada@example.com</li></ul>`;
const NAMES = `<!--it--><input id=name aria-label=Name oninput="out.textContent = this.value"><!--it--><p id=out></p>`;

export default [
  {
    title: 'a late button is waited for, and its placeholder is not touched',
    green: `<div id=slot>${button('save')}</div>`,
    later: `<div id=slot><div class="btn" style="width:45px;height:21px;background:#ccc"></div></div>${after(3000, button('save'))}`,
    test: ({ page }) => page.locator('#save').click({ timeout: 15_000 }),
    passes: true,
    check: ({ events }) => assert.deepEqual(events, []),
  },
  {
    title: 'the original wins over a flagged match if it comes in time',
    green: `<div id=slot>${button('save')}</div>`,
    later: `<div id=slot><div class="btn">Save</div></div>${after(1500, button('save'))}`,
    test: ({ page }) => page.locator('#save').click({ timeout: 15_000 }),
    passes: true,
  },
  {
    title: 'nothing heals while a request of the last action is pending',
    green: `${button('load', 'Load')}<div id=slot>${button('save')}</div>`,
    later: `${button('load', 'Load')}<div id=slot><button id="old" class="btn">Save</button></div><script>
      load.onclick = () => fetch('/data?delay=1500').then(() => (slot.innerHTML = ${JSON.stringify(button('save'))}))</script>`,
    async test({ page }) {
      await page.locator('#load').click();
      await page.locator('#save').click({ timeout: 15_000 });
    },
    passes: true,
  },
  {
    title: 'the first Next of a wizard is not clicked twice',
    green: wizard(50),
    later: wizard(2000),
    async test({ page, expect }) {
      await page.locator('#next1').click();
      await page.locator('#next2').click({ timeout: 15_000 });
      expect(await page.evaluate(() => window.clicks)).toEqual([1, 2]);
    },
    passes: true,
  },
  {
    title: 'a selector that never matched fails with no_fingerprint',
    green: page('save'),
    failsOnGreen: true,
    test: ({ page }) => page.locator('#svae').click({ timeout: 500 }),
    fails: 'no_fingerprint',
    rule: 'unseen',
    check: ({ entries, cases }) => assert.deepEqual([entries, cases], [[], []]),
  },
  {
    title: 'one selector heals to its own button on each page',
    green: steps('primary'),
    later: steps('main'),
    async test({ page, origin }) {
      await page.locator('.primary').click();
      await page.goto(`${origin}/pay`);
      await page.locator('.primary').click();
    },
    heals: true,
    check: ({ events }) => assert.equal(events.length, 2),
  },
  {
    title: 'one selector heals to its own button at each step of one page',
    green: `<div id=slot><!--it--><button class=primary onclick='slot.innerHTML = "<!--it--><button class=primary>Pay</button>"'>Next</button></div>`,
    later: `<div id=slot><!--it--><button class=main onclick='slot.innerHTML = "<button>Next</button><!--it--><button class=main>Pay</button>"'>Next</button></div>`,
    async test({ page }) {
      for (let step = 0; step < 2; step++) await page.locator('.primary').click();
    },
    heals: true,
    check: ({ entries }) => assert.equal(entries[0].found.length, 2),
  },
  {
    title: 'order, token and port may differ on each run',
    green: page('save'),
    later: page('store'),
    path: (isLater) => (isLater ? '/orders/17?token=later-t0ken' : '/orders/8841?token=green-t0ken'),
    test: ({ page }) => page.locator('#save').click(),
    heals: true,
    check({ entries, stored }) {
      assert.deepEqual(
        entries.map((entry) => entry.page),
        ['/orders/:id'],
      );
      assert.doesNotMatch(stored, /t0ken/);
    },
  },
  {
    title: 'a short timeout on a removed element gives the same error, and no sooner',
    green: page('save'),
    later: '<h1>Profile</h1>',
    async test({ page, expect, isLater }) {
      const started = Date.now();
      const error = await page
        .locator('#save')
        .click({ timeout: isLater ? 300 : 20_000 })
        .catch((it) => it);
      if (!isLater) return;
      expect(error).toBeInstanceOf(errors.TimeoutError);
      expect(error.message).toContain('locator.click: Timeout 300ms exceeded.');
      expect(Date.now() - started).toBeGreaterThanOrEqual(290);
    },
    passes: true,
    check: ({ events }) =>
      assert.deepEqual(
        events.map(({ kind }) => kind),
        ['refused'],
      ),
  },
  {
    title: 'a test that is marked as failing does not heal',
    green: page('save'),
    later: page('store'),
    async test({ page, test, isLater }) {
      test.fail(isLater);
      await page.locator('#save').click();
    },
    fails: /locator\.click: Timeout 2500ms exceeded(?![^]*\nself-heal)/,
  },
  {
    title: 'a test that is marked as failing does not heal on a page that it attached',
    green: page('save'),
    later: page('store'),
    async test({ page, test, isLater }) {
      test.fail(isLater);
      await healing.attach(page).locator('#save').click();
    },
    fails: /locator\.click: Timeout 2500ms exceeded(?![^]*\nself-heal)/,
  },
  {
    title: 'a heal by position does not pass to the neighbour that takes the place',
    green: recipients('id="first"'),
    later: recipients(''),
    async test({ page, isLater }) {
      for (let clicks = isLater ? 2 : 1; clicks > 0; clicks--) await page.locator('#first').click();
    },
    fails: 'all_tiers_missed',
    rule: 'look-alike',
    after: 1,
    check: ({ events }) => assert.match(events[0].resolvedSelector, /:nth-child/),
  },
  {
    title: 'an ignored selector is neither recorded nor healed',
    green: page('ignored'),
    later: page('store'),
    test: ({ page }) => page.locator('#ignored').click(),
    fails: /locator\.click: Timeout 2500ms exceeded(?![^]*\nself-heal)/,
    check: ({ entries, events }) => assert.deepEqual([entries, events], [[], []]),
  },
  {
    title: 'a locator that is used five times makes one event and one case',
    green: page('save'),
    later: page('app-save'),
    async test({ page, expect }) {
      await page.locator('#save').click();
      await page.locator('#save').hover();
      await expect(page.locator('#save')).toBeVisible();
      await page.locator('#save').textContent();
      await page.click('#save');
    },
    heals: true,
    check({ events, cases }) {
      assert.deepEqual([events.length, cases.length], [1, 1]);
      assert.equal(cases[0].alsoWrittenAt.length, 4);
    },
  },
  {
    title: 'a healed click on a slow form submits once',
    green: {
      '/': `<form action="/order"><input type=hidden name=delay value=1500>${button('send', 'Send')}</form>`,
    },
    later: {
      '/': `<form action="/order"><input type=hidden name=delay value=1500>${button('post', 'Send')}</form>`,
    },
    async test({ page, expect, requests }) {
      await page.locator('#send').click({ timeout: 5000 });
      await page.waitForURL(/order/);
      expect(requests.filter((path) => path === '/order')).toHaveLength(1);
    },
    heals: true,
  },
  {
    title: 'a random name makes one entry and is not stored',
    green: NAMES,
    async test({ page }) {
      const name = `Zelda${Math.random().toString(36).replace(/\W|\d/g, '')}`;
      await page.locator('#name').fill(name);
      await page.getByText(name).click();
    },
    passes: true,
    check({ entries, stored }) {
      assert.equal(entries.length, 2);
      assert.doesNotMatch(stored, /Zelda/i);
    },
  },
  {
    title: 'the sixth broken locator is over the budget',
    green: many('old'),
    later: many('new'),
    async test({ page }) {
      for (const word of WORDS) await page.locator(`#old${word}`).click();
    },
    fails: 'budget_exhausted',
    rule: 'heal-budget',
    after: 5,
  },
  {
    title: 'an optional look-up never heals, though the same locator does elsewhere',
    green: `${BANNER}<p>Offers</p>`,
    later: `${BANNER}<p>Offers</p><script>onclick = () => document.body.insertAdjacentHTML('beforeend', '<div><button class=shut>Close</button></div>')</script>`,
    async test({ page }) {
      await page.locator('.close').click();
      await page
        .locator('.close')
        .click({ timeout: 1000 })
        .catch(() => {});
    },
    passes: true,
    check: ({ entries }) => assert.deepEqual(entries[0].sites, [[0], [null]]),
  },
  {
    title: 'the wait for a flagged heal is added to the time limit',
    green: page('save', 'Delete'),
    later: page('drop', 'Delete'),
    async test({ page, expect, test, isLater }) {
      const limit = test.info().timeout;
      await page.locator('button#save').click();
      if (isLater) expect(test.info().timeout).toBeGreaterThan(limit + 2000);
    },
    heals: 'MID',
  },
  {
    title: 'a locator handler still brings the element',
    green: `<div id=slot><!--it--><button id=wall onclick='slot.innerHTML = ${JSON.stringify(button('save'))}'>Agree</button></div>`,
    async test({ page }) {
      await page.addLocatorHandler(page.locator('#wall'), (wall) => wall.click({ timeout: 20_000 }));
      await page.locator('#save').click({ timeout: 0 });
    },
    passes: true,
    check: ({ entries }) =>
      assert.deepEqual(
        entries.map(({ locator }) => locator),
        ['#save', '#wall'],
      ),
  },
  {
    title: 'a page that closes during the wait gives the error of Playwright',
    green: page('save'),
    later: '<h1>Profile</h1>',
    async test({ page, isLater }) {
      if (isLater) setTimeout(() => page.close(), 500);
      await page.locator('#save').click({ timeout: 20_000 });
    },
    fails: /locator\.click: Target page, context or browser has been closed/,
  },
  {
    title: 'a page that navigates during the wait is followed',
    green: { '/': `<script>setTimeout(() => location.assign('/next'), 400)</script>`, '/next': page('save') },
    later: {
      '/': `<script>setTimeout(() => location.assign('/next'), 400)</script>`,
      '/next': page('store'),
    },
    test: ({ page }) => page.locator('#save').click({ timeout: 8000 }),
    heals: true,
  },
  {
    title: 'an invalid selector gives the error of Playwright',
    green: page('save'),
    failsOnGreen: true,
    test: ({ page }) => page.locator('button[').click(),
    fails: /locator\.click: Unexpected token/,
    check({ events }) {
      assert.deepEqual(events, []);
    },
  },
  ...['Oslo', 'Lima', 'Pune', 'Kobe'].map((city) => ({
    title: `a parallel worker heals the shared locator to ${city}`,
    green: page('go', `Fly to ${city}`),
    later: `<button class="btn">Fly to Rome</button>${page('fly', `Fly to ${city}`)}`,
    path: () => `/${city}`,
    test: ({ page }) => page.locator('#go').click(),
    heals: true,
    check: ({ events }) => assert.match(events[0].candidate, new RegExp(city)),
  })),
];
