// A check that only waits for the control that the next step uses, beside checks that are an end.
const kiln = (id, more = '') =>
  `<h1>Kiln</h1><!--it--><button id=${id} ${more}>Light</button><!--it--><button id=log>Log</button>`;
const renamed = { green: kiln('light'), later: kiln('ignite') };
const PROPOSED = { fails: 'needs_review', rule: 'token-lost' };
const toast = (id) => `<h1>Kiln</h1><!--it--><p id=${id}>Firing 4</p>`;

async function waitsAndClicks({ page }) {
  await page.locator('#light').waitFor();
  await page.locator('#light').click();
}

export default [
  { title: 'a wait before a click heals as the click would', ...renamed, test: waitsAndClicks, heals: true },
  {
    title: 'a wait for the handle that is then clicked heals',
    ...renamed,
    test: async ({ page }) => (await page.waitForSelector('#light')).click(),
    heals: true,
  },
  {
    title: 'a wait before a click still needs the control as it was',
    green: kiln('light'),
    later: kiln('ignite', 'disabled'),
    test: waitsAndClicks,
    fails: 'needs_review',
    rule: 'not-as-recorded',
  },
  {
    title: 'a wait before a step on another control is a check',
    ...renamed,
    async test({ page }) {
      await page.locator('#light').waitFor();
      await page.locator('#log').click();
      await page.locator('#light').click();
    },
    ...PROPOSED,
  },
  {
    title: 'a helper that waits before a click and after it is a check',
    ...renamed,
    async test({ page }) {
      const wait = () => page.waitForSelector('#light');
      await (await wait()).click();
      await wait();
    },
    ...PROPOSED,
  },
  {
    title: 'a wait for a message that is then clicked away is a check',
    green: toast('fired'),
    later: toast('notice'),
    async test({ page }) {
      await page.locator('#fired').waitFor();
      await page.locator('#fired').click();
    },
    ...PROPOSED,
  },
];
