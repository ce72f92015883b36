// Recordings that serve other tests than the one that made them, and that outlast random data.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightConfig, Project } from '../support/project.mjs';

const BOARD = `
import { expect } from 'self-heal/playwright';
const word = () => Math.random().toString(36).slice(2, 11).replace(/\\d/g, 'k');
const prefix = process.env.DRIFTED ? 'app-' : '';

export class Board {
  constructor(page) { this.page = page; }
  async open(note = 'Saved') {
    const body = \`<h1>Board</h1><p>Plan the week</p>
      <dl><dt>Owner</dt><dd id="\${prefix}owner">\${word()}</dd><dt>Team</dt><dd>Garden</dd></dl>
      <button id="\${prefix}add" onclick="out.textContent = 'Added'">Add a card</button><button>Share</button>
      <p role="status" id="\${prefix}note">\${note}</p><output id="out"></output>\`;
    await this.page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body }));
    await this.page.goto(\`http://shop.test/boards/\${word()}\`);
    return this;
  }
  async add() {
    await this.page.locator('#add').click();
    await expect(this.page.locator('#out')).toHaveText('Added');
  }
  async showsNote() {
    await expect(this.page.locator('#note')).toBeVisible();
  }
}`;

const spec = (tests) => `import { test, expect } from 'self-heal/playwright';
import { Board } from './board.mjs';
${Object.entries(tests)
  .map(
    ([title, body]) =>
      `test('${title}', async ({ page }) => {\n  const board = new Board(page);\n  ${body}\n});`,
  )
  .join('\n')}`;

const ADDS = `await board.open(); await board.add(); await expect(page.locator('#owner')).toBeVisible();`;
const RECORDED = {
  saves: `await board.open('Saved'); await board.showsNote();`,
  fails: `await board.open('Failed'); await board.showsNote();`,
};

const project = new Project({
  'playwright.config.mjs': playwrightConfig({ use: { actionTimeout: 2500 }, expect: { timeout: 2500 } }),
  'self-healing.config.json': { primarySelectorTimeoutMs: 100 },
  'board.mjs': BOARD,
  'a.spec.mjs': spec({ '(adds)': ADDS, ...RECORDED }),
});
const registry = () => project.files('.self-heal/registry');

test('with random data and addresses, the third green run changes no byte', async () => {
  const states = [];
  for (let run = 0; run < 3; run++) {
    const { status, stdout } = await project.playwright();
    assert.equal(status, 0, stdout);
    states.push(registry());
  }
  assert.deepEqual(states[2], states[1]);
  assert.deepEqual([...new Set(project.entries().map(({ page }) => page))], ['/boards/:id']);
});

test('a renamed test and a new one heal at once; an expected miss and an unknown state do not', async () => {
  project.write({
    'a.spec.mjs': spec({ renamed: ADDS, ...RECORDED }),
    'b.spec.mjs': spec({
      new: 'await board.open(); await board.add();',
      'expects a miss': 'await board.open(); await expect(board.add()).rejects.toThrow();',
      'unknown state': `await board.open('Saved'); await board.showsNote();`,
    }),
  });
  const { tests, stdout } = await project.playwright([], { DRIFTED: '1', SELF_HEAL: 'frozen' });
  const failed = tests.filter(({ status }) => status !== 'passed');
  assert.deepEqual(
    failed.map(({ title }) => title),
    ['unknown state'],
    stdout,
  );
  assert.match(failed[0].error, /needs_review.*Is the status "Saved" the one that this test means/);
});

test('prune takes a test in brackets for a test', async () => {
  const { entries } = JSON.parse((await project.selfHeal(['registry', 'prune', '--json'])).stdout);
  assert.deepEqual([...new Set(entries.map(({ key }) => key.test))], ['(adds)']);
});
