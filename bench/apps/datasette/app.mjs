import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'Apache-2.0',
  setAside: false,
  before: { pypi: ['datasette==0.60.2', 'setuptools<80'] },
  after: { pypi: ['datasette==1.0a19'] },
  screens: {
    database: (page) => page.goto('/depot'),
    table: (page) => page.goto('/depot/shipments?_facet=status'),
  },
  labels,
};
