import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'BSD-3-Clause',
  setAside: true,
  before: { pypi: ['wagtail==2.16.3', 'setuptools<80'] },
  after: { pypi: ['wagtail==5.2.8'] },
  screens: {
    pages: async (page) => {
      await page.goto('/admin/login/?next=/admin/pages/3/');
      await page.fill('[name=username]', 'admin');
      await page.fill('[name=password]', 'benchmark');
      await page.click('[type=submit]');
      await page.waitForURL('/admin/pages/3/');
    },
    users: (page) => page.goto('/admin/users/'),
    user: (page) => page.goto('/admin/users/3/'),
    editor: (page) => page.goto('/admin/pages/4/edit/#tab-promote'),
  },
  labels,
};
