import { expect, test } from './playground.mjs';

test.describe('relabel', () => {
  // The test checks nothing of what the click did, so only the recorded effect can fail it.
  const checkOut = async ({ page }) => {
    await page.locator('#checkout').click();
    await expect(page.locator('h1')).toBeVisible();
  };
  test('Goes on when a relabelled button has the same effect', checkOut);
  test('Fails when it has another effect', checkOut);
  test('Fails when it has none', checkOut);

  test('Only proposes a relabelled button that is checked', async ({ page }) => {
    await expect(page.locator('#reply')).toBeVisible();
  });
});

test.describe('sync', () => {
  const sync = async ({ page }) => {
    await page.locator('#sync-now').click();
    await expect(page.locator('#sync-success')).toBeVisible();
  };
  test('Sees a message whose id got a prefix', sync);
  test('Does not take a failure for the success', sync);
  test('Only proposes an id that may name another state', sync);
});

test.describe('absence', () => {
  const confirmWith =
    (button) =>
    async ({ page }) => {
      await button(page).click();
      await expect(page.locator('#address-warning')).toBeHidden();
    };
  const byId = (page) => page.locator('#confirm-address');
  const byName = (page) => page.getByRole('button', { name: 'Confirm address' });
  test('Sees a renamed warning go', confirmWith(byId));
  test('Fails on a warning that stays, once it has healed a step', confirmWith(byId));
  test('Stays green if it healed nothing, as it would without us', confirmWith(byName));
});
