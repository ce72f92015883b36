import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'MIT',
  setAside: false,
  before: { pypi: ['sqlite-web==0.3.7', 'flask==2.0.3', 'werkzeug==2.0.3', 'peewee==3.17.9'] },
  after: { pypi: ['sqlite-web==0.7.2'] },
  screens: {
    structure: (page) => page.goto('/shipments/'),
    content: (page) => page.goto('/shipments/content/'),
  },
  labels,
};
