import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'BSD-3-Clause',
  setAside: false,
  before: { pypi: ['django==2.2.28', 'setuptools<80'] },
  after: { pypi: ['django==5.2.7'] },
  screens: {
    home: async (page) => {
      await page.goto('/admin/');
      await page.fill('[name=username]', 'admin');
      await page.fill('[name=password]', 'benchmark');
      await page.click('[type=submit]');
      await page.waitForURL('/admin/');
    },
    users: (page) => page.goto('/admin/auth/user/'),
    user: (page) => page.goto('/admin/auth/user/3/change/'),
  },
  labels,
};
