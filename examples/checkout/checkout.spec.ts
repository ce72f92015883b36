import { test, expect } from 'self-heal/playwright';

test('places an order', async ({ page }) => {
  await page.goto('/checkout/');
  await page.locator('#place-order').click();
  await expect(page.getByText('Order placed')).toBeVisible();
});
