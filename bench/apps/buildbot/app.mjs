import labels from './labels.mjs';

/** @type {import('../write.mjs').App} */
export default {
  license: 'GPL-2.0',
  setAside: true,
  before: { pypi: ['buildbot==3.11.9', 'buildbot-www==3.11.9', 'buildbot-worker==3.11.9', 'setuptools<80'] },
  after: { pypi: ['buildbot==4.3.0', 'buildbot-www==4.3.0', 'buildbot-worker==4.3.0', 'setuptools<80'] },
  screens: {
    builders: async (page) => {
      await page.goto('/#/builders');
      await page.getByText('flax-team').first().waitFor();
    },
    workers: async (page) => {
      await page.goto('/#/workers');
      await page.getByText('riga').first().waitFor();
    },
    build: async (page) => {
      await page.goto('/#/builders/1/builds/1');
      await page.getByText('weigh').first().waitFor();
    },
    builder: async (page) => {
      await page.goto('/#/builders/1');
      await page.getByText('Started At').waitFor();
    },
  },
  labels,
};
