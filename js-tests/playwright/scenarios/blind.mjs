// A read that comes back empty because its locator is stale must not carry a healed test to a pass.
const shelf = (prefix, { works = true, button = prefix } = {}) =>
  `<h1>Kiln</h1><ul><li><b class=${prefix}pot>Mug</b><li><b class=${prefix}pot>Jug</b></ul>
  <!--it--><button id=${button}sell onclick="${works ? "document.querySelector('li').remove()" : ''}">Sell one</button>`;

const READS = {
  'count()': (page) => page.locator('.pot').count(),
  'allTextContents()': async (page) => (await page.locator('.pot').allTextContents()).length,
  'a raw query': (page) => page.evaluate(() => document.querySelectorAll('.pot').length),
};

export default Object.entries(READS).flatMap(([name, read]) => {
  const test = async ({ page, expect }) => {
    await page.locator('#sell').click();
    expect(await read(page)).toBeLessThan(2);
  };
  return [
    {
      title: `${name} that misses its elements fails a test that healed`,
      green: shelf(''),
      later: shelf('kiln-', { works: false }),
      test,
      fails: /\.pot found nothing although b "\w+" was there/,
      after: 1,
    },
    {
      title: `${name} that misses its elements leaves a test green that healed nothing`,
      green: shelf(''),
      later: shelf('kiln-', { works: false, button: '' }),
      test,
      passes: true,
    },
  ];
});
