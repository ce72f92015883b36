// What Datagrok's API says of a page decides a heal. A script with the shape of that API stands in for it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { healing } from '../../dist/index.js';
import { useCoreApi } from '../support/core-api.mjs';

const { visit } = useCoreApi();

/** Two panels with the same markup: only the API knows what each is. */
const screen = ({ kind, panels, hook, version = '1.26.0' }) => `
  ${panels.map((_, n) => `<div class="panel"><button class="${hook(n)}" name="button-Apply">Apply</button></div>`).join('')}
  <script>
    const roots = [...document.querySelectorAll('.panel')];
    const darts = ${JSON.stringify(panels)}.map((name, n) => ({ dart: { root: roots[n], ${kind}: name } }));
    const closed = { get root() { throw new Error('NullError'); } };
    window.grok = { shell: { v: { type: 'TableView' }, build: { client: { version: '${version}' } } } };
    window.DG = {
      toJs: ({ dart }) => dart,
      Widget: { getAll: () => [closed, ...darts] },
      Dialog: { getOpenDialogs: () => (${kind === 'title'} ? darts : []) },
    };
  </script>`;

const placeOfApply = (title, options) =>
  visit({ title, pages: { '/': screen(options) } }, async (page) => {
    const found = await healing.resolve(page, '.old', { timeout: 300 });
    return found.evaluate((button) => [...document.querySelectorAll('button')].indexOf(button));
  });

const green = (n) => (n === 0 ? 'old' : 'other');
const drifted = () => 'new';

for (const [what, kind, [ours, other]] of [
  ['viewer', 'type', ['Scatter plot', 'Histogram']],
  ['dialog', 'title', ['Align', 'Cluster']],
])
  test(`a button heals within its own ${what}, and never to another's`, async () => {
    await placeOfApply(what, { kind, panels: [ours, other], hook: green });
    assert.equal(await placeOfApply(what, { kind, panels: [other, ours], hook: drifted }), 1);
    await assert.rejects(placeOfApply(what, { kind, panels: [other], hook: drifted }), {
      name: 'HealingError',
    });
  });

test('a platform that is three minor versions ahead heals nothing', async () => {
  const on = (version, hook) => placeOfApply('version', { kind: 'type', panels: ['Grid'], hook, version });
  await on('1.26.0', green);
  assert.equal(await on('1.28.4', drifted), 0);
  await assert.rejects(on('1.29.0', drifted), { reason: 'platform_version_skew' });
});
