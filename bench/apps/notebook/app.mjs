import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'BSD-3-Clause',
  setAside: true,
  before: { pypi: ['notebook==6.5.7', 'setuptools<80'] },
  after: { pypi: ['notebook==7.2.3'] },
  screens: {
    files: async (page) => {
      await page.goto('/tree?token=benchmark');
      await page.getByText('cocoa.csv').waitFor();
    },
    editor: async (page) => {
      await page.goto('/edit/barley.txt');
      await page.getByText('Quito,7').waitFor();
    },
    notebook: async (page) => {
      await page.goto('/notebooks/harvest.ipynb');
      await page.getByRole('heading', { name: 'Harvest' }).last().waitFor();
      await page.getByText('Python 3 (ipykernel)').filter({ visible: true }).first().waitFor();
      await page.getByText('Not Trusted').waitFor();
    },
  },
  labels,
};
