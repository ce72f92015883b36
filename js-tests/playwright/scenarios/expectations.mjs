// Assertions, absence checks and lists: a heal may move the locator, and never what the test expects.
import assert from 'node:assert/strict';

const status = (id, text) =>
  `<h1>Order</h1><p>Status: <span id="${id}" role="status" class="badge">${text}</span></p>`;
const list = (name, items) =>
  `<h2>Basket</h2><ul aria-label="Basket">${items.map((item) => `<li class="${name}">${item}</li>`).join('')}</ul>`;
const dialog = (id, more = '') =>
  `<div id="${id}" role="dialog" aria-label="Rename"><h2>Rename</h2>${more}<!--it--><button class="ok">OK</button></div>`;
const ERROR = '<p class="error">The name is taken</p>';
const FRUIT = ['Apples', 'Pears', 'Plums'];
const todo = (name) =>
  `<ul><li id="${name}" class="completed"><!--it--><input type=checkbox aria-label=Done>Milk</li></ul>`;

export default [
  {
    title: 'an assertion on a drifted element heals',
    green: status('state', 'Paid'),
    later: status('order-state', 'Paid'),
    test: ({ page, expect }) => expect(page.locator('#state')).toHaveText('Paid'),
    heals: true,
  },
  {
    title: 'a wrong value on a drifted element still fails',
    green: status('state', '42 items'),
    later: status('order-state', '41 items'),
    test: ({ page, expect }) => expect(page.locator('#state')).toHaveText('42 items'),
    fails: /Received: +"41 items"/,
    after: 1,
  },
  {
    title: 'the expected value elsewhere on the page is no reason to pick that element',
    green: status('state', 'Paid') + '<p>Two parcels</p>',
    later: '<h1>Order</h1><p>Two parcels</p><footer><a href="/bills">Bills</a> <span>Paid</span></footer>',
    test: ({ page, expect }) => expect(page.locator('#state')).toHaveText('Paid'),
    fails: 'all_tiers_missed',
    rule: 'nothing-in-common',
  },
  {
    title: 'text that an assertion selects by must hold',
    green: status('state', 'Paid'),
    later: status('state', 'Pending'),
    test: ({ page, expect }) => expect(page.getByText('Paid')).toBeVisible(),
    fails: 'needs_review',
    rule: 'selected-text',
  },
  {
    title: 'a state class that an assertion selects by must hold',
    green: '<ul><li class="todo completed">Milk</li></ul>',
    later: '<ul><li class="todo">Milk</li></ul>',
    test: ({ page, expect }) => expect(page.locator('li.todo.completed')).toBeVisible(),
    fails: 'all_tiers_missed',
    rule: 'selected-state',
  },
  {
    title: 'a success class that an assertion selects by must hold',
    green: '<div role="alert" class="alert alert-success">Your request was handled</div>',
    later: '<div role="alert" class="alert alert-danger">Your request was handled</div>',
    test: ({ page }) => page.locator('.alert-success').waitFor(),
    fails: 'all_tiers_missed',
    rule: 'token-lost',
  },
  {
    title: 'a checked state that an assertion selects by must hold',
    green: '<label><input type=checkbox id=terms checked> Terms</label>',
    later: '<label><input type=checkbox id=terms> Terms</label>',
    test: ({ page, expect }) => expect(page.locator('#terms:checked')).toBeVisible(),
    fails: 'all_tiers_missed',
    rule: 'selected-state',
  },
  {
    title: 'a state must hold again when an earlier heal is reused',
    green: todo('todo'),
    later: `${todo('app-todo')}<script>oninput = () => document.querySelector('li').classList.remove('completed')</script>`,
    async test({ page, expect }) {
      await expect(page.locator('#todo.completed')).toBeVisible();
      await page.getByLabel('Done').check();
      await expect(page.locator('#todo.completed')).toBeVisible();
    },
    fails: 'all_tiers_missed',
    rule: 'selected-state',
    after: 1,
  },
  {
    title: 'a filter that an assertion selects by must hold',
    green: list('item', FRUIT),
    later: list('item', ['Apples', 'Pears (sold out)', 'Plums']),
    test: ({ page, expect }) => expect(page.locator('.item').filter({ hasText: /^Pears$/ })).toBeVisible(),
    fails: 'all_tiers_missed',
    rule: 'filter-is-expectation',
  },
  {
    title: 'a position that an assertion selects by must hold',
    green: list('item', FRUIT),
    later: list('entry', FRUIT.toReversed()),
    test: ({ page, expect }) => expect(page.locator('.item').first()).toHaveText('Apples'),
    fails: 'needs_review',
    rule: 'unsure',
  },
  {
    title: 'an item that is added twice fails as it would without us',
    green: '<ul><li>Milk</li></ul>',
    later: '<ul><li>Milk</li><li>Milk</li></ul>',
    test: ({ page, expect }) => expect(page.getByText('Milk')).toBeVisible(),
    fails: 'ambiguous_candidates',
    rule: 'several-matches',
    check: ({ result }) => assert.match(result.error, /strict mode violation/),
  },
  {
    title: 'a wait for a spinner to go passes although a similar one stays',
    green: '<div id=spinner class=busy>Loading</div><!--it--><button onclick="spinner.remove()">Go</button>',
    later: `<div id=spinner class=busy>Loading</div><div id=progress class=busy>Loading</div>
      <!--it--><button onclick="spinner.remove()">Go</button>`,
    async test({ page, expect }) {
      await expect(page.locator('#spinner')).toBeVisible();
      await page.getByText('Go').click();
      await page.locator('#spinner').waitFor({ state: 'detached' });
      await expect(page.locator('#spinner')).toBeHidden();
    },
    passes: true,
    check: ({ events }) => assert.deepEqual(events, []),
  },
  {
    title: 'absence checks and probes start no heal',
    green: status('state', 'Paid'),
    later: status('order-state', 'Paid'),
    async test({ page, expect, isLater }) {
      const state = page.locator('#state');
      if (!isLater) return expect(state).toBeVisible();
      await expect(state).not.toBeVisible();
      await expect(state).toBeHidden();
      await expect(state).toHaveCount(0);
      await expect(state).toBeVisible({ visible: false });
      await expect(state).toBeAttached({ attached: false });
      await state.waitFor({ state: 'hidden' });
      await page.waitForSelector('#state', { state: 'detached' });
      expect([await state.count(), await state.isVisible(), await page.$('#state')]).toEqual([
        0,
        false,
        null,
      ]);
    },
    passes: true,
    check: ({ events }) => assert.deepEqual(events, []),
  },
  {
    title: 'an absence check inside a healed dialog cannot pass for free',
    green: dialog('dlg'),
    later: `${dialog('app-dlg')}<script>onclick = () => document.querySelector('h2').insertAdjacentHTML('afterend', '${ERROR}')</script>`,
    async test({ page, expect }) {
      const dlg = page.locator('#dlg');
      await expect(dlg).toBeVisible();
      await page.getByText('OK').click();
      await expect(dlg.locator('.error')).toHaveCount(0);
    },
    fails: /Expected: +0\s+Received: +1/,
    after: 1,
    check: ({ cases }) => assert.equal(cases[0].absenceChecks.length, 1),
  },
  {
    title: 'a dialog that healed as a container serves absence checks too',
    green: dialog('dlg'),
    later: dialog('rename', ERROR),
    async test({ page, expect }) {
      await page.locator('#dlg').locator('.ok').click();
      await expect(page.locator('#dlg').locator('.error')).not.toBeVisible();
    },
    fails: /Expected: +not visible\s+Received: +visible/,
    after: 1,
  },
  {
    title: 'probes follow an earlier heal',
    green: status('state', 'Paid'),
    later: status('order-state', 'Paid'),
    async test({ page, expect }) {
      const state = page.locator('#state');
      await state.waitFor();
      expect([await state.count(), await state.isVisible(), !!(await page.$('#state'))]).toEqual([
        1,
        true,
        true,
      ]);
    },
    heals: true,
  },
  {
    title: 'a healed button is still followed after its text changes',
    green: `<!--it--><button id="toggle" onclick="this.textContent = 'Pause'">Play</button><p>Track</p>`,
    later: `<!--it--><button onclick="this.textContent = 'Pause'">Play</button><p>Track</p>`,
    async test({ page, expect }) {
      await page.locator('#toggle').click();
      await expect(page.locator('#toggle')).toHaveText('Pause');
    },
    heals: true,
  },
  {
    title: 'a list heals as a whole, with a flag',
    green: list('item', FRUIT),
    later: list('entry', FRUIT),
    async test({ page, expect }) {
      await expect(page.locator('.item')).toHaveCount(3);
      const texts = [];
      for (const item of await page.locator('.item').all()) texts.push(await item.textContent());
      expect(texts).toEqual(FRUIT);
      expect(await page.$$('.item')).toHaveLength(3);
    },
    heals: 'MID',
  },
  {
    title: 'a new read of a list that expects nothing does not heal to its like',
    green: `${list('item', FRUIT)}<!--it--><button onclick="for (const li of document.querySelectorAll('li')) li.className = 'bought'">Buy</button>`,
    async test({ page, expect, isLater }) {
      expect(await page.$$('.item')).toHaveLength(3);
      await page.getByText('Buy').click();
      if (isLater) expect(await page.$$('.item')).toHaveLength(0);
    },
    passes: true,
  },
  {
    title: 'a wrong count stays wrong',
    green: list('item', FRUIT),
    later: list('item', FRUIT.slice(1)) + '<ul><li class="other">Apples</li></ul>',
    test: ({ page, expect }) => expect(page.locator('.item')).toHaveCount(3),
    fails: /Expected: +3\s+Received: +2/,
  },
  {
    title: 'an action on a selector that now matches unlike elements heals with a flag',
    green: '<!--it--><button class="go">Save</button>',
    later: '<a class="go" href="#help">Help</a><!--it--><button class="go">Save</button>',
    test: ({ page }) => page.locator('.go').click(),
    heals: 'MID',
  },
  {
    title: 'an action on a duplicate fails',
    green: '<!--it--><button class="go">Save</button>',
    later: '<button class="go">Save</button><button class="go">Save</button>',
    test: ({ page }) => page.locator('.go').click(),
    fails: 'ambiguous_candidates',
    rule: 'several-matches',
    check: ({ result }) => assert.match(result.error, /strict mode violation/),
  },
  {
    title: 'a selector that matches another element is not redirected, and is queued when the test fails',
    green:
      '<!--it--><button class="main" data-testid="save" onclick="out.append(`Saved`)">Save</button><button>Help</button><p id=out></p>',
    later:
      '<button data-testid="save" onclick="out.append(`Saved`)">Save</button><!--it--><button class="main">Help</button><p id=out></p>',
    async test({ page, expect }) {
      await page.locator('.main').click();
      await expect(page.locator('#out')).toHaveText('Saved');
    },
    fails: /Expected: +"Saved"\s+Received: +""/,
    check: ({ cases }) =>
      assert.deepEqual(
        cases.map((it) => [it.kind, it.key.locator]),
        [['misdirected', '.main']],
      ),
  },
  {
    title: 'a check by a condition that no snapshot shows is only proposed without it',
    green: list('item', ['Apples', 'Pears']),
    later: list('item', ['Apples', 'Pears']).replace('</ul>', '<li hidden></li></ul>'),
    test: ({ page, expect }) => expect(page.locator('//ul[count(li)=2]')).toBeVisible(),
    fails: 'needs_review',
    rule: 'selected-state',
  },
  {
    title: 'a renamed element heals while such a condition holds',
    green: list('item', ['Apples']),
    later: list('app-item', ['Apples']),
    test: ({ page, expect }) => expect(page.locator('.item:only-child')).toBeVisible(),
    heals: 'HIGH',
  },
  {
    title: 'a renamed element does not heal once such a condition fails',
    green: '<dialog id=pay>Card</dialog><script>pay.showModal()</script>',
    later: "<dialog id=app-pay>Card</dialog><script>document.querySelector('dialog').show()</script>",
    test: ({ page, expect }) => expect(page.locator('#pay:modal')).toBeVisible(),
    fails: 'all_tiers_missed',
    rule: 'no-selector',
  },
  {
    title: 'a script that misses is not healed',
    green: status('state', 'Paid'),
    later: status('order-state', 'Paid'),
    test: ({ page }) => page.evaluate(() => document.querySelector('#state').textContent),
    fails: /Cannot read properties of null/,
  },
  {
    title: 'a screenshot of a drifted element is not healed',
    green: status('state', 'Paid'),
    later: status('order-state', 'Paid'),
    test: ({ page }) => page.locator('#state').screenshot(),
    fails: /locator\.screenshot: Timeout 2500ms exceeded/,
  },
];
