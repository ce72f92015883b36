import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'jasmine-core': version },
  assets: ['jasmine.css', 'jasmine.js', 'jasmine-html.js', 'boot.js'].map(
    (file) => `jasmine-core/lib/jasmine-core/${file}`,
  ),
  body: `<script>
    jasmine.getEnv().configure?.({ random: false });
    describe('Basket', () => {
      it('starts empty', () => expect(0).toBe(0));
      it('adds a crate', () => expect(1).toBe(2));
      xit('merges lines', () => {});
    });
    describe('Invoice', () => {
      it('rounds the tax', () => expect(19).toBe(20));
      it('names the port', () => expect('Kiel').toBe('Kiel'));
    });
  </script>`,
  prepare: (page) => page.getByText('Options', { exact: true }).click(),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'jasmine-report',
  license: 'MIT',
  before: release('2.3.4'),
  after: release('3.99.1'),
  labels: [
    ['logo', 'click', 'a.title', '.jasmine-title'],
    ...['version', 'duration'].map((name) => [name, 'read', `.${name}`, `.jasmine-${name}`]),
    ['options', 'click', '.trigger', '.jasmine-trigger'],
    ['raise-exceptions', 'click', '#raise-exceptions', null],
    ['raise-exceptions-label', 'read', '[for=raise-exceptions]', null],
    ['stop-spec', 'click', '#throw-failures', '#jasmine-throw-failures', '[for=jasmine-throw-failures]'],
    kept('stop-spec-label', 'read', 'label:text("stop spec on")'),
    ...[0, 2, 3].map((n) => kept(`symbol-${n}`, 'read', `#spec_spec${n}`)),
    ['result', 'read', '.bar.failed', '.jasmine-overall-result'],
    ['spec-list', 'click', '.spec-list-menu', '.jasmine-spec-list-menu'],
    ...['adds a crate', 'rounds the tax'].flatMap((spec) => {
      const [before, after] = ['.spec-detail', '.jasmine-spec-detail'].map(
        (block) => `${block}:has-text("${spec}")`,
      );
      return [
        [`rerun-${spec}`, 'click', `${before} a`, `${after} a:text("${spec}")`],
        [`message-${spec}`, 'read', `${before} .result-message`, `${after} .jasmine-result-message`],
        [`stack-${spec}`, 'read', `${before} .stack-trace`, `${after} .jasmine-stack-trace`],
      ];
    }),
  ],
};
