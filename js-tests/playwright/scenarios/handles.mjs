// A look-up on an element handle heals inside that element, and nowhere else.
import assert from 'node:assert/strict';

const card = (town, price, name) => `<article><h2>${town}</h2>
  ${name ? `<p>Fare <b class=${name}>${price}</b></p>` : ''}<!--it--><button class=${name}-book>Book</button></article>`;
const fares = (name, second = name) =>
  `<h1>Fares</h1>${card('Oslo', '€40', name)}${card('Lima', '€75', second)}`;
const RENAMED = { green: fares('fare'), later: fares('app-fare') };
const lima = async (page) => (await page.$$('article'))[1];
const textOf = (element) => element.textContent;

async function readsEachFare({ page, expect }) {
  const read = [];
  for (const article of await page.$$('article')) read.push(await article.$eval('.fare', textOf));
  expect(read).toEqual(['€40', '€75']);
}

export default [
  { title: "a handle's $eval heals in each handle of a loop", ...RENAMED, test: readsEachFare, heals: true },
  {
    title: "a handle's $eval does not take the element of another handle",
    green: fares('fare'),
    later: fares('app-fare', ''),
    test: async ({ page }) => (await lima(page)).$eval('.fare', textOf),
    fails: /elementHandle\.\$eval: Failed to find element matching selector "\.fare"\nself-heal: not healed/,
  },
  {
    title: "a handle's waitForSelector heals, and the handle that it gives can be used",
    ...RENAMED,
    async test({ page, expect }) {
      const fare = await (await lima(page)).waitForSelector('.fare');
      expect(await fare.textContent()).toBe('€75');
    },
    heals: true,
  },
  {
    title: "a handle's $$ heals as a list",
    ...RENAMED,
    async test({ page, expect }) {
      const buttons = await (await lima(page)).$$('.fare-book');
      expect(buttons).toHaveLength(1);
      await buttons[0].click();
    },
    heals: true,
  },
  {
    title: "a handle's $ starts no heal, and is queued once it is stale",
    ...RENAMED,
    test: async ({ page }) => (await (await lima(page)).$('.fare-book')).click(),
    fails: /Cannot read properties of null/,
    check: ({ cases }) =>
      assert.deepEqual(
        cases.map(({ kind, proposals }) => [kind, proposals[0].link.selector]),
        [['staleCheck', '.app-fare-book']],
      ),
  },
  {
    title: 'a handle that never held the element is not stale because another does',
    green: fares('fare', ''),
    later: fares('app-fare', ''),
    test: async ({ page, expect }) => expect(await (await lima(page)).$('.fare')).toBeNull(),
    passes: true,
    check: ({ cases }) => assert.deepEqual(cases, []),
  },
  {
    title: 'a handle that was disposed of fails as it does without us',
    ...RENAMED,
    async test({ page, isLater }) {
      const article = await lima(page);
      if (isLater) await article.dispose();
      await article.$eval('.fare', textOf);
    },
    fails: /elementHandle\.\$eval: Target page, context or browser has been closed/,
  },
];
