// Calls that are not strict take the first of several matches, so a test through one also checks the order.
import assert from 'node:assert/strict';

const BY_NAME = ['Ash', 'Beech', 'Cedar'];
const trees = (names, kind) => {
  const it = (name) => (name === 'Ash' ? '<!--it-->' : '');
  const row = (name) =>
    `<li class=${kind}>${it(name)}<span class=name>${name}</span>
      ${it(name)}<button class=fell onclick="out.textContent = '${name}'">Fell</button></li>`;
  return `<h1>Trees</h1><ul>${names.map(row).join('')}</ul><p id=out></p>`;
};
const reading =
  (read) =>
  async ({ page, expect }) =>
    expect(await read(page)).toBe('Ash');
const felling =
  (click) =>
  async ({ page, expect }) => {
    await click(page);
    await expect(page.locator('#out')).toHaveText('Ash');
  };
const tests = {
  textContent: reading((page) => page.textContent('.tree .name')),
  $eval: reading((page) => page.$eval('.tree .name', (name) => name.textContent)),
  waitForSelector: reading(async (page) => (await page.waitForSelector('.tree .name')).textContent()),
  click: felling((page) => page.click('.tree .fell')),
  'first().click': felling((page) => page.locator('.tree .fell').first().click()),
};
const MOVED = { fails: 'all_tiers_missed', rule: 'no-selector' };

export default Object.entries(tests).flatMap(([method, test]) => {
  const renamed = (names) => ({ green: trees(BY_NAME, 'tree'), later: trees(names, 'app-tree'), test });
  return [
    {
      title: `${method} of the first row heals by the smallest edit`,
      ...renamed(BY_NAME),
      heals: true,
      check: ({ events }) => assert.match(events[0].resolvedSelector, /\.app-tree \.(name|fell)/),
    },
    {
      title: `${method} of the first row fails in another order`,
      ...renamed(BY_NAME.toReversed()),
      ...MOVED,
    },
    {
      title: `${method} of the first row fails behind a newcomer`,
      ...renamed(['Weed', ...BY_NAME]),
      ...MOVED,
    },
  ];
});
