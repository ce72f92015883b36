import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'BSD-3-Clause',
  setAside: false,
  before: {
    pypi: ['flask-admin==1.6.1', 'flask==2.3.3', 'wtforms==3.0.1', 'peewee==3.17.9', 'wtf-peewee==3.0.5'],
  },
  after: { pypi: ['flask-admin==2.0.2', 'peewee==3.17.9', 'wtf-peewee==3.0.6'] },
  screens: {
    list: (page) => page.goto('/admin/shipments/'),
    edit: (page) => page.goto('/admin/shipments/edit/?id=2'),
    details: (page) => page.goto('/admin/shipments/details/?id=2'),
  },
  labels,
};
