import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { qunit: version },
  assets: ['qunit/qunit/qunit.css', 'qunit/qunit/qunit.js'],
  body: `<div id="qunit"></div><div id="qunit-fixture"></div><script>
    QUnit.module('basket');
    QUnit.test('adds a kettle', (assert) => assert.ok(true));
    QUnit.test('sums the prices', (assert) => assert.strictEqual(41, 42, 'total in euros'));
    QUnit.module('shipping');
    QUnit.test('reaches Lisbon', (assert) => assert.ok(true));
    QUnit.skip('reaches Nuuk');
    QUnit.test('weighs the parcel', (assert) => assert.ok(true));
    QUnit.config.reorder = false;
    QUnit.config.storage = null;
  </script>`,
  prepare: (page) => page.waitForSelector('#qunit-banner.qunit-fail', { state: 'attached' }),
});

/** @type {(name: string) => string} */
const test = (name) => `#qunit-tests > li:has-text("${name}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'qunit-report',
  license: 'MIT',
  before: release('2.9.3'),
  after: release('3.0.0'),
  labels: [
    kept('title', 'click', '#qunit-header a'),
    kept('banner', 'read', '#qunit-banner'),
    ...['hidepassed', 'noglobals', 'notrycatch'].map((name) => kept(name, 'click', `[name=${name}]`)),
    kept('module', 'type', '#qunit-modulefilter-search'),
    kept('filter', 'type', '#qunit-filter-input'),
    kept('go', 'click', '.qunit-filter button'),
    kept('version', 'read', '#qunit-userAgent'),
    kept('summary', 'read', '#qunit-testresult-display'),
    kept('failed-count', 'read', '#qunit-testresult-display .failed'),
    kept('failed-name', 'read', `${test('sums the prices')} .test-name`),
    kept('passed-counts', 'read', `${test('reaches Lisbon')} .counts`),
    ...['kettle', 'prices', 'parcel'].map((word) => kept(`rerun-${word}`, 'click', `${test(word)} > a`)),
    kept('message', 'read', '.fail > .test-message'),
    kept('expected', 'read', '.test-expected pre'),
    kept('actual', 'read', '.test-actual pre'),
    kept('skipped', 'read', '.qunit-skipped-label'),
  ],
};
