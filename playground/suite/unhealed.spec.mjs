import { expect, test } from './playground.mjs';

test.describe('scripts', () => {
  test('Reads a pixel of a canvas', async ({ page }) => {
    const pixel = () => [...document.querySelector('#swatch').getContext('2d').getImageData(0, 0, 1, 1).data];
    expect(await page.evaluate(pixel)).toEqual([0, 128, 96, 255]);
  });

  test('Reads generated content', async ({ page }) => {
    const content = () => getComputedStyle(document.querySelector('.stock'), '::before').content;
    expect(await page.evaluate(content)).toBe('"7 left"');
  });

  test('Reads a shadow root by script', async ({ page }) => {
    const points = () =>
      document.querySelector('loyalty-points').shadowRoot.querySelector('#points').textContent;
    expect(await page.evaluate(points)).toBe('340');
  });

  test('Reads a storage key', async ({ page }) => {
    expect(await page.evaluate(() => localStorage.getItem('playground.basket'))).toBe('3');
  });

  const callHook = async ({ page }) => {
    const answer = await page.waitForFunction(async () => ({ count: await window.shop.itemCount() }));
    expect((await answer.jsonValue()).count).toBe(3);
  };
  test('Calls a hook that moved', callHook);
  test('Calls a hook that throws', callHook);
  test('Calls a hook that hangs', callHook);
  test('Calls a hook that returns "false"', callHook);
  test('Calls a hook that returns null', callHook);
  test('Calls a hook with a stale value', callHook);
});

test.describe('back-end', () => {
  // Only visibility is checked, so a heal onto the error message would pass.
  const callOnce =
    (route) =>
    async ({ page }) => {
      await page.click(`#call-${route}`);
      await expect(page.locator('#confirmation')).toBeVisible();
      await expect(page.locator('#requests')).toHaveText('1');
    };
  test('Never takes an error for the order’s confirmation', callOnce('order'));
  test('Fails on a declined card', callOnce('payment'));
  test('Opens a ticket', callOnce('ticket'));
  test('Sends one request for a slow quote', callOnce('quote'));

  test('Checks health without a page', async ({ request }) => {
    await expect(await request.get('/api/health')).toBeOK();
  });
});

test.describe('inspector', () => {
  test.use({
    locale: 'nb-NO',
    timezoneId: 'America/Lima',
    colorScheme: 'dark',
    permissions: ['geolocation'],
    extraHTTPHeaders: { 'x-suite': 'playground' },
    httpCredentials: { username: 'inspector', password: 'Blotting-paper-55' },
  });

  async function traitsOf(page) {
    const json = await page.waitForFunction(() => document.querySelector('#json')?.textContent);
    return Object.fromEntries(JSON.parse(await json.jsonValue()).map(({ name, value }) => [name, value]));
  }

  test('Reads the same with and without healing', async ({ page }) => {
    // No locator has been used yet, so nothing of self-heal has touched the page.
    const untouched = await traitsOf(page);
    expect(untouched).toMatchObject({
      Language: 'nb-NO',
      'Time zone': 'America/Lima',
      'Colour scheme': 'dark',
      'Geolocation permission': 'granted',
      'Extra headers': { 'x-suite': 'playground' },
      'Basic auth user': 'inspector',
    });
    await page.click('#read-again');
    await expect(page.locator('#readings')).toHaveText('Reading 2');
    expect(await traitsOf(page)).toEqual(untouched);
  });
});
