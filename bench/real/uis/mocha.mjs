import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { mocha: version },
  assets: ['mocha/mocha.css', 'mocha/mocha.js'],
  body: '<div id="mocha"></div>',
  prepare: (page) =>
    page.evaluate(() => {
      mocha.setup('bdd');
      for (const port of ['Riga', 'Quito']) {
        describe(`Port of ${port}`, () => {
          it('loads barley', () => {});
          it('weighs cocoa', () => {
            if (port === 'Quito') throw new Error('Two crates are missing');
          });
          it(port === 'Riga' ? 'stacks flax' : 'counts olives', () => {});
        });
      }
      describe('Customs', () => {
        it('stamps the papers');
      });
      return new Promise((resolve) => mocha.run(resolve));
    }),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'mocha-report',
  license: 'MIT',
  before: release('2.5.3'),
  after: release('11.7.1'),
  labels: [
    ...['passes', 'failures'].flatMap((name) => [
      kept(`filter-${name}`, 'click', `.${name} a`),
      kept(name, 'read', `.${name} em`),
    ]),
    kept('duration', 'read', '#mocha-stats .duration em'),
    ['progress', 'read', '.progress canvas', '.progress-text', '.progress-contain', '.progress-ring'],
    ...['Riga', 'Quito', 'Customs'].map((name) => kept(`suite-${name}`, 'click', `h1 a:has-text("${name}")`)),
    ...[
      ['Riga', 'barley'],
      ['Riga', 'cocoa'],
      ['Quito', 'barley'],
      ['Quito', 'cocoa'],
      ['Quito', 'olives'],
    ].flatMap(([port, item]) => {
      const heading = `.suite:has(h1:has-text("${port}")) h2:has-text("${item}")`;
      return [
        kept(`test-${port}-${item}`, 'click', heading),
        kept(`replay-${port}-${item}`, 'click', `${heading} .replay`),
      ];
    }),
    kept('pending', 'read', '.pending h2'),
    kept('error', 'read', 'pre.error'),
  ],
};
