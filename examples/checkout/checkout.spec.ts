import { test, expect } from 'self-heal/playwright';

test('places an order', async ({ page }) => {
  await page.goto('/checkout/');
  await page.locator('#place-order').click();
  await expect(page.getByText('Order placed')).toBeVisible();
});

test('goes on to payment', async ({ page }) => {
  await page.goto('/relabel/');
  await page.locator('#checkout').click();
  await expect(page.getByRole('heading', { name: 'Payment' })).toBeVisible();
});
