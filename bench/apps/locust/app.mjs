import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'MIT',
  setAside: false,
  before: { pypi: ['locust==2.15.1', 'setuptools<80'] },
  after: { pypi: ['locust==2.32.10'] },
  screens: {
    start: async (page) => {
      await page.goto('/');
      await page.locator('[type=submit]:visible').waitFor();
    },
    statistics: async (page) => {
      await page.locator('[type=submit]:visible').click();
      await page.getByText('/cocoa').first().waitFor();
    },
  },
  labels,
};
