import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'Apache-2.0',
  setAside: false,
  before: { npm: 'node-red@0.20.8' },
  after: { npm: 'node-red@4.0.9' },
  screens: {
    editor: async (page) => {
      await page.goto('/');
      await page.getByText('Log order').first().waitFor();
    },
    node: async (page) => {
      await page.locator('svg').getByText('Log order').dblclick({ force: true });
      await page.locator('#node-input-name').waitFor();
    },
  },
  labels,
};
