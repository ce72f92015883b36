import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'MIT',
  setAside: true,
  before: {
    pypi: [
      'fava==1.19',
      'flask==2.0.3',
      'werkzeug==2.0.3',
      'flask-babel==2.0.0',
      'jinja2==3.0.3',
      'beancount==2.3.6',
      'setuptools<80',
    ],
  },
  after: { pypi: ['fava==1.30.7'] },
  screens: {
    income: (page) => page.goto('/depot/income_statement/'),
    journal: (page) => page.goto('/depot/journal/'),
    statistics: (page) => page.goto('/depot/statistics/'),
  },
  labels,
};
