import { healing } from 'self-heal';
import { expect, expectResult, test } from './playground.mjs';

/** Clicks an opener, and returns the tab that was at `index` on the green run. */
async function openTab(page, opener, name, index = 1) {
  await page.click(opener);
  return healing.tab(page.context(), name, { index, timeout: test.info().project.use.actionTimeout });
}

const expectClosed = (tab) => expect.poll(() => tab.isClosed()).toBe(true);

test.describe('modal', () => {
  const reserve = async ({ page }) => {
    await page.click('#add');
    await page.locator('#reserve').click();
    await expectResult(page, 'Reservations: 1');
  };
  test('Closes a promotion that blocks the next click', reserve);
  test('Closes one that opens as the pointer arrives', reserve);
  test('Passes whether or not the promotion opens', reserve);
  test('Has nothing to close when it is suppressed', reserve);
  test('Does not answer a confirmation', reserve);
  test('Does not close an error', reserve);
  test('Names a blocker that is not listed', reserve);

  test('Leaves it open while the test checks it', async ({ page }) => {
    await page.click('#add');
    await expect(page.locator('#promo')).toContainText('Ten per cent');
    await page.locator('#promo .close').click();
    await expect(page.locator('#promo')).toBeHidden();
  });
});

test.describe('tabs', () => {
  const expectTab =
    (opener, name, title, index) =>
    async ({ page }) => {
      await expect(await openTab(page, opener, name, index)).toHaveTitle(title);
    };
  test('Finds a tab opened by a link', expectTab('#invoice-link', 'invoice', 'Invoice'));
  test('Finds a tab opened by a script', expectTab('#open-report', 'report', 'Sales report'));
  test('Refuses to choose between twins', expectTab('#open-twins', 'receipt', 'Receipt', 2));
  test('Fails when the opener opens nothing', expectTab('#open-nothing', 'old invoice', 'Invoice'));

  test('Works in a frame of the found tab', async ({ page }) => {
    const contract = (await openTab(page, '#open-viewer', 'contract')).frameLocator('#document');
    await contract.locator('#agree').click();
    await expectResult(contract, 'Agreed');
  });

  test('Follows a tab until it closes itself', async ({ page }) => {
    const preview = await openTab(page, '#open-print', 'print preview');
    await preview.click('#done');
    await expectClosed(preview);
  });
});

test.describe('windows', () => {
  async function approve(page, opener) {
    const payment = await openTab(page, opener, 'payment');
    await payment.waitForURL(/\/pay\//, { timeout: test.info().project.use.actionTimeout });
    await payment.click('#approve');
    return payment;
  }
  const pay =
    (opener) =>
    async ({ page }) => {
      await approve(page, opener);
      await expectResult(page, 'Paid');
    };
  test('Pays in a popup that stays', pay('#stays'));
  test('Picks the payment out of a pair', pay('#pair'));
  test('Waits for a popup to redirect', pay('#redirects'));

  test('Pays in a popup that closes itself', async ({ page }) => {
    await expectClosed(await approve(page, '#closes'));
    await expectResult(page, 'Paid');
  });

  test('Enters the code in a grandchild', async ({ page, context }) => {
    await approve(page, '#asks-code');
    const bank = await healing.tab(context, 'bank', { index: 2 });
    await bank.fill('#code', await bank.locator('#phone-code').innerText());
    await bank.click('#verify');
    await expectResult(page, 'Paid');
  });
});

test.describe('tab-lab', () => {
  const launch =
    (id, name = 'cart', path = '/cart/checkout/') =>
    async ({ page }) => {
      const tab = await openTab(page, `#launch-${id}`, name);
      await expect(tab.locator('#path')).toHaveText(path);
    };
  test('Finds the cart behind two look-alikes', launch('order'));
  test('Needs no healing for tracking parameters alone', launch('tracking'));
  test('Finds a moved tab with tracking parameters', launch('tracking'));
  test('Refuses a tab with another path', launch('path'));
  test('Refuses a moved tab with another query', launch('query'));
  test('Finds a moved tab with another fragment', launch('fragment'));
  test('Finds a moved tab with a longer title', launch('title'));
  test('Finds a moved tab whose title is late', launch('late-title'));
  test('Finds a moved tab with “devtools” in its URL', launch('devtools', 'guide', '/guides/devtools/'));
});
