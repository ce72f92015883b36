// Every way to write a locator, and every kind of page to use it on.
import assert from 'node:assert/strict';

const field = (attributes, label = 'Street') =>
  `<label>${label} <!--it--><input name="street" ${attributes}></label><label>Town <input name="town"></label>`;
const cards = (card, action) =>
  ['Oslo', 'Lima', 'Pune']
    .map(
      (city) =>
        `<li class="${card}"><h3>${city}</h3>${city === 'Lima' ? '<!--it-->' : ''}<button class="${action}">Book</button></li>`,
    )
    .join('');
const save = (id) => `<h1>Profile</h1><!--it--><button id="${id}" class="btn">Save</button>`;
const shadow = (id) => `<my-card><template shadowrootmode="open">${save(id)}</template></my-card>`;
const frames = (id) => ({
  '/': `<iframe id="${id}" title="Payment" src="/pay"></iframe><iframe title="Advert" src="/ad"></iframe>`,
  '/pay': save('save'),
  '/ad': '<button id="save">Save</button>',
});
const controls = (id) => `<label>Size <!--it--><select id="${id}size"><option>S<option>M</select></label>
  <label><!--it--><input type=checkbox id="${id}gift"> Gift</label><label>Photo <!--it--><input type=file id="${id}photo"></label>`;
const board = (id) => `<!--it--><div id="${id}card" draggable="true">Write tests</div>
  <div id="${id}done" aria-label="Done" role="region" ondragover="return false" ondrop="document.title = 'moved'">Done</div>`;

export default [
  {
    title: 'getByTestId heals',
    green: field('data-testid="street"'),
    later: field('data-testid="address"'),
    test: ({ page }) => page.getByTestId('street').fill('Main'),
    heals: true,
  },
  {
    title: 'getByLabel heals when the letter case changes',
    green: field('id="street"', 'Street name'),
    later: field('id="street"', 'Street Name'),
    test: ({ page }) => page.getByLabel('Street name', { exact: true }).fill('Main'),
    heals: true,
  },
  {
    title: 'getByPlaceholder heals',
    green: field('placeholder="Your street"'),
    later: field(''),
    test: ({ page }) => page.getByPlaceholder('Your street').fill('Main'),
    heals: true,
  },
  {
    title: 'getByTitle heals',
    green: field('title="Where you live"'),
    later: field(''),
    test: ({ page }) => page.getByTitle(/where you/i).fill('Main'),
    heals: true,
  },
  {
    title: 'getByAltText heals',
    green: '<!--it--><img id="logo" alt="Company logo" width=40 height=40><h1>Shop</h1>',
    later: '<!--it--><img id="logo" alt="Company Logo" width=40 height=40><h1>Shop</h1>',
    test: ({ page }) => page.getByAltText('Company logo', { exact: true }).click(),
    heals: true,
  },
  {
    title: 'getByRole heals',
    green: save('save').replace('Save', 'Save changes'),
    later: save('save').replace('Save', 'Save Changes…'),
    test: ({ page }) => page.getByRole('button', { name: 'Save changes', exact: true }).click(),
    heals: true,
  },
  {
    title: 'XPath heals',
    green: save('save'),
    later: `<main>${save('save')}</main>`,
    test: ({ page }) => page.locator('//body/button').click(),
    heals: true,
  },
  {
    title: 'a filtered container heals, and keeps its filter',
    green: `<ul>${cards('card', 'book')}</ul>`,
    later: `<ul>${cards('tile', 'book')}</ul>`,
    test: ({ page }) => page.locator('.card').filter({ hasText: 'Lima' }).locator('.book').click(),
    heals: true,
    check: ({ events }) => assert.match(events[0].resolvedSelector, /hasText: 'Lima'/),
  },
  {
    title: 'an element heals inside its filtered container',
    green: `<ul>${cards('card', 'book')}</ul>`,
    later: `<ul>${cards('card', 'reserve')}</ul>`,
    test: ({ page }) =>
      page
        .locator('.card', { has: page.getByText('Lima') })
        .locator('.book')
        .click(),
    heals: true,
  },
  {
    title: 'nth heals, and keeps its position',
    green: `<ul>${cards('card', 'book')}</ul>`,
    later: `<ul>${cards('card', 'reserve')}</ul>`,
    test: ({ page }) => page.locator('.book').nth(1).click(),
    heals: true,
    check: ({ events }) => assert.match(events[0].resolvedSelector, /\.nth\(1\)$/),
  },
  {
    title: 'an element heals when its wrapper is gone, and only waits once',
    green:
      '<h1>Profile</h1><section class="panel"><p>Details</p><!--it--><button id="save">Save</button></section>',
    later: '<h1>Profile</h1><p>Details</p><!--it--><button id="save">Save</button>',
    async test({ page }) {
      for (let use = 0; use < 2; use++) await page.locator('.panel').locator('#save').click();
    },
    heals: true,
    check: ({ events }) => assert.equal(events.length, 1),
  },
  {
    title: 'the selector of a frame heals',
    green: frames('pay'),
    later: frames('checkout'),
    test: ({ page }) => page.frameLocator('#pay').first().locator('#save').click(),
    heals: true,
  },
  {
    title: 'an element in a shadow root heals',
    green: shadow('save'),
    later: shadow('store'),
    test: ({ page }) => page.locator('#save').describe('the Save button').click(),
    heals: true,
  },
  {
    title: 'the selector methods of a page heal',
    green: controls('old-'),
    later: controls('new-'),
    async test({ page, expect }) {
      await page.selectOption('#old-size', 'M');
      await page.check('#old-gift');
      await page.setInputFiles('#old-photo', {
        name: 'a.txt',
        mimeType: 'text/plain',
        buffer: Buffer.from('a'),
      });
      expect(await page.$eval('#old-size', (select) => select.value)).toBe('M');
      expect(await page.mainFrame().isChecked('#old-gift')).toBe(true);
    },
    heals: true,
  },
  {
    title: 'both ends of a drag heal',
    green: board('old-'),
    later: board('new-'),
    async test({ page, expect }) {
      await page.locator('#old-card').dragTo(page.locator('#old-done'));
      await expect(page).toHaveTitle('moved');
    },
    heals: true,
  },
  {
    title: 'a popup heals',
    green: { '/': '<!--it--><a href="/popup" target="_blank">Open</a>', '/popup': save('save') },
    later: { '/': '<!--it--><a href="/popup" target="_blank">Open</a>', '/popup': save('store') },
    async test({ page }) {
      const [popup] = await Promise.all([
        page.waitForEvent('popup', { timeout: 0 }),
        page.getByText('Open').click(),
      ]);
      await popup.waitForLoadState();
      await popup.locator('#save').click();
    },
    heals: true,
  },
  {
    title: 'a page that the test opens itself heals',
    green: save('save'),
    later: save('store'),
    async test({ browser, origin, prepare }) {
      const own = await browser.newPage();
      await prepare(own.context());
      await own.goto(origin);
      await own.locator('#save').click();
      await own.close();
    },
    heals: true,
  },
  {
    title: 'two locators heal at the same time',
    green: controls('old-'),
    later: controls('new-'),
    test: ({ page, expect }) =>
      Promise.all([
        expect(page.locator('#old-size')).toBeVisible(),
        expect(page.locator('#old-gift')).toBeEnabled(),
      ]),
    heals: true,
    check: ({ events }) => assert.equal(events.length, 2),
  },
  {
    title: 'a soft assertion heals, and shows in the report',
    green: save('save'),
    later: save('store'),
    test: ({ page, expect }) => expect.soft(page.locator('#save')).toBeEnabled(),
    heals: true,
    check({ result }) {
      const [{ type, description, location }] = result.annotations;
      assert.equal(type, 'self-heal');
      assert.match(description, /^healed #save → /);
      assert.match(location.file, /locators\.mjs$/);
    },
  },
  {
    title: 'a refused soft assertion says why, with its own timeout',
    green: save('save'),
    later: '<h1>Profile</h1>',
    test: ({ page, expect }) => expect.soft(page.locator('#save')).toBeEnabled(),
    fails: 'all_tiers_missed',
    rule: null,
    check: ({ result }) => assert.deepEqual([...new Set(result.error.match(/\d+ms/g))], ['2500ms']),
  },
  {
    title: 'a refused action points at the line of the test',
    green: save('save'),
    later: '<h1>Profile</h1>',
    test: ({ page }) => Promise.all([page.locator('#save').click(), page.title()]),
    fails: 'all_tiers_missed',
    rule: null,
    check({ result }) {
      assert.match(result.error, /^TimeoutError: locator\.click: Timeout 2500ms exceeded/);
      assert.match(result.error, />\s+\d+ \|.*Promise\.all\(\[page\.locator\('#save'\)\.click/);
    },
  },
];
