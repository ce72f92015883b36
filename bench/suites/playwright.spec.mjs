// The green suite under Playwright Test. It runs in a project of its own, beside plan.json.
import { readFileSync } from 'node:fs';

const { test, expect } = await import(
  process.env.WITH_SELF_HEAL ? 'self-heal/playwright' : '@playwright/test'
);

for (const [index, { title, steps }] of JSON.parse(readFileSync('plan.json', 'utf8')).entries())
  test(title, async ({ page }) => {
    await page.goto(`${process.env.SITE}/?screen=${index}`);
    for (const { id, use, role, name } of steps) {
      const control = role ? page.getByRole(role, { name }) : page.locator(`#${id}`);
      await (use === 'fill' ? control.fill('gift') : control[use]());
      if (!role) continue;
      if (use === 'click') await expect(page.getByRole('status')).toHaveText(id);
      else if (use === 'fill') await expect(control).toHaveValue('gift');
      else await expect(control).toBeChecked();
    }
  });
