import { readFile } from 'node:fs/promises';
import { expect, expectResult, test } from './playground.mjs';

async function downloadFrom(page, selector) {
  let download;
  page.once('download', (started) => (download = started));
  await page.click(selector);
  await expect.poll(() => download !== undefined).toBe(true);
  return readFile(await download.path());
}

test.describe('checkout', () => {
  const placeOrder = async ({ page }) => {
    await page.locator('#place-order').click();
    await expectResult(page, 'Order placed');
  };
  test('Places the order beside a decoy', placeOrder);
  test('Does not heal onto a disabled button', placeOrder);
  test('Does not heal onto the opposite meaning', placeOrder);

  test('Fills a field whose id changed', async ({ page }) => {
    await page.fill('#full-name', 'Harbour Books');
    await expect(page.getByLabel('Full name')).toHaveValue('Harbour Books');
  });

  test('Fills a field whose test id changed', async ({ page }) => {
    await page.getByTestId('promo-code').fill('SPRING');
    await expect(page.getByLabel('Promo code')).toHaveValue('SPRING');
  });

  test('Picks from a list found by XPath', async ({ page }) => {
    await page.locator('//section[1]/div[3]/select').selectOption('Express');
    await expectResult(page, 'Delivery: Express');
  });

  test('Ticks a box that swapped places with another', async ({ page }) => {
    await page.locator('#gift-wrap').check();
    await expectResult(page, 'Gift wrap added');
  });

  test('Removes one row of a reordered cart', async ({ page }) => {
    await page.locator('#item-1 .remove').click();
    await expectResult(page, 'Removed Linen notebook');
  });

  test('Reads a total whose class changed', async ({ page }) => {
    expect(await page.locator('.order-total').textContent()).toBe('€69.00');
  });

  test('Needs no healing for a role and name', async ({ page }) => {
    await page.getByRole('button', { name: 'Place order' }).click();
    await expectResult(page, 'Order placed');
  });
});

test.describe('flow', () => {
  const book = async ({ page }) => {
    await page.selectOption('#workshop', 'Calligraphy');
    await page.click('#to-attendee');
    await page.fill('#attendee', 'Harbour Books');
    await page.click('#to-review');
    await page.click('#book');
    await expectResult(page, 'Booked Calligraphy');
  };
  test('Books through a step that drifted', book);

  test('Waits for a slow step and clicks nothing twice', async ({ page }) => {
    await page.click('#to-attendee');
    await page.click('#to-review');
    await page.click('#book');
    await expectResult(page, 'Booked Bookbinding');
  });
});

test.describe('frames', () => {
  test('Clicks in a frame, not its namesake in the page', async ({ page }) => {
    const frame = page.frameLocator('#card-frame');
    await frame.locator('#apply').click();
    await expectResult(frame, 'Card applied');
  });

  test('Enters a frame whose selector changed', async ({ page }) => {
    const frame = page.frameLocator('#newsletter-frame');
    await frame.locator('#join').click();
    await expectResult(frame, 'Joined the newsletter');
  });

  test('Clicks in a shadow root', async ({ page }) => {
    await page.locator('#vote-up').click();
    await expectResult(page, 'Thanks for voting');
  });
});

test.describe('validation', () => {
  const checkBadge = ({ page }) => expect(page.locator('#status-badge')).toHaveText('Approved');
  test('Checks a badge that drifted', checkBadge);
  test('Fails on a wrong status', checkBadge);
  test('Fails on a removed badge', checkBadge);

  test('Fails when the state that it selects by is lost', async ({ page }) => {
    await expect(page.locator('#status-badge.is-approved')).toBeVisible();
  });
});

test.describe('data', () => {
  const checkToken = ({ page }) => expect(page.getByTestId('tracking-token')).toHaveText('TRK-4821');
  test('Reads a token that drifted', checkToken);
  test('Fails on a wrong token', checkToken);
  test('Fails on a removed token', checkToken);

  const checkCell = ({ page }) => expect(page.locator('#stock-oslo')).toHaveText('120');
  test('Checks a cell of a reordered table', checkCell);
  test('Fails on a wrong cell, though its neighbour has the value', checkCell);

  test('Counts rows whose class changed', async ({ page }) => {
    await expect(page.locator('.stock-row')).toHaveCount(3);
  });
});

test.describe('visual', () => {
  test('Clicks a restyled button', async ({ page }) => {
    await page.locator('#start-trial').click();
    await expectResult(page, 'Trial started');
  });

  test('Still fails its screenshot check', async ({ page, context }, testInfo) => {
    // Fonts differ between machines, so the baseline is taken from the healthy page on this one.
    const healthy = await context.newPage();
    await healthy.goto('/visual/?break=0');
    await healthy.locator('main').screenshot({ path: testInfo.snapshotPath('club.png') });
    await healthy.close();
    await expect(page.locator('main')).toHaveScreenshot('club.png');
  });
});

test.describe('timing', () => {
  test('Waits for a late button, with no heal', async ({ page }) => {
    await page.locator('#open-report').click();
    await expectResult(page, 'Report opened');
  });

  test('Heals a late button, not its placeholder', async ({ page }) => {
    await page.locator('#show-chart').click();
    await expectResult(page, 'Chart shown');
  });

  test('Sees a spinner go while its look-alike stays', async ({ page }) => {
    await expect(page.locator('#spinner')).toBeVisible();
    await expect(page.locator('#quota')).toBeVisible();
    await expect(page.locator('#spinner')).toBeHidden();
  });
});

test.describe('upload', () => {
  test('Sends a file through a hidden input and gets it back', async ({ page }) => {
    const buffer = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
    await page
      .locator('#document-file')
      .setInputFiles({ name: 'scan.pdf', mimeType: 'application/pdf', buffer });
    expect(await downloadFrom(page, '#fetch-back')).toEqual(buffer);
  });
});

test.describe('download', () => {
  test('Downloads the right one of two files', async ({ page }) => {
    const prices = await readFile(new URL('../site/files/prices.csv', import.meta.url));
    expect(await downloadFrom(page, '#download-prices')).toEqual(prices);
  });
});
