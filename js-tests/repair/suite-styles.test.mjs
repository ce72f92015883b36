// Suites as teams write them get the edits that their maintainers would make, from one `run` and one `review`.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PATIENCE, upgrade } from './marked-suite.mjs';
import { IMPORT, repairOf, says, shareBrowser, spec } from './suite.mjs';

const form = (title, caption) =>
  `<h1>${title}</h1><button class=quiet>Back</button><button class=main data-says="${title} kept">${caption}</button>`;
const LATE_DIALOG = `<h1>Routes</h1><template id=t><div role=dialog aria-label="Edit route"><div class="«sheet|app-sheet»">
  <h2>Edit route</h2><a href=#a onclick="this.closest('[role=dialog]').remove()">Apply</a></div></div></template>
  <script>setTimeout(() => t.after(t.content), 400)</script>`;

const PAGES = {
  '/profile': form('Profile', '«Save|Update»'),
  '/billing': form('Billing', 'Save'),
  '/team': form('Team', '«Save|Apply»'),
  '/plants': `<h1>Plants</h1><table>${['Fern', 'Moss']
    .map(
      (name) =>
        `<tr class="«plant|plant-row»"><td>${name}<td><button data-says=${name}>«Water|Give water»</button>`,
    )
    .join('')}</table>`,
  '/address': `<h1>Address</h1><label>«Town|Municipality» <input name=town></label><label>Street <input name=street></label>
    <button id="«check|check-address»" onclick="this.dataset.says = document.querySelector('input').value">Check</button>`,
  '/cards': `<h1>Plans</h1>${['Basic', 'Plus']
    .map(
      (name) =>
        `<section class=card><h2 class="«name|plan-name»">${name}</h2><button data-says=${name}>Choose</button></section>`,
    )
    .join('')}`,
  '/towns': `<h1>Towns</h1><button class=tab>Oslo</button><button class=tab data-says=South>«Lima|Peru»</button>`,
  '/panel': `<h1>Tools</h1><dialog open id=side aria-labelledby=t><h2 id=t>«Filters|Refine results»</h2><p>By date or owner</p>
    <button id="«go|go-now»">Search</button><button>Reset</button></dialog>`,
  '/routes': LATE_DIALOG,
  '/crew': `<h1>Crew</h1><table class="«crew|app-crew»">${['Ida', 'Tom', 'Noor']
    .map(
      (it) =>
        `<tr ${it === 'Noor' ? 'hidden' : ''}><td class="«who|app-who»">${it}<td><button data-says=${it}>Call</button>`,
    )
    .join('')}</table>`,
  '/views': `<h1>Views</h1><div role=«group|tablist» aria-label=Show>${['All', 'Open']
    .map((it) => `<button «|role=tab»>${it}</button>`)
    .join('')}</div>`,
  '/copy': `<h1>Bills</h1><dialog open aria-labelledby=t><h2 id=t>Copy «bill|Bill»</h2><p>It keeps its lines.</p>
    <button>Cancel</button><button data-says=Copied>«Go on|Make a copy»</button></dialog>`,
  '/sync': `<h1>Sync</h1><p class="«spinner|app-spinner»" hidden>Working</p><button id="«sync|app-sync»" onclick="
    const note = this.previousSibling; note.hidden = false; setTimeout(() => note.remove(), 900)">Sync</button>`,
  '/admin': '<h1>Admin</h1><button data-testid="«invite|team-invite»">Invite</button>',
  '/guest': '<h1>Guest</h1>',
  '/basket': '<h1>Basket</h1><p>Sum <b id="«sum|basket-sum»">12</b></p><p>«Free post|Post is extra»</p>',
  '/frame': `<h1>Pay</h1><iframe title=Card id="«card|card-frame»" srcdoc="<h2>Card</h2><label>Holder <input id=«holder|card-holder»></label>"></iframe>`,
};

const FIXTURES = "import { test, expect } from '../fixtures';\n";
const withPages = (title, path, ...steps) =>
  spec(title, path, ...steps).replace('{ page }', '{ page, settings }');

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "baseUrl": ".", "paths": { "@pages/*": ["pages/*"] } } }',
  'pages/base.ts': `import { test, type Page } from 'self-heal/playwright';
export abstract class BasePage {
  constructor(protected readonly page: Page) {}
  async pressButton(name: string): Promise<void> {
    await test.step(\`Press \${name}\`, async () => {
      await this.page.getByRole('button', { name, exact: true }).click();
    });
  }
}\n`,
  'pages/settings.ts': `import { BasePage } from './base';
export class Settings extends BasePage {
  async saveProfile() {
    await this.pressButton('«Save|Update»');
  }
  async saveBilling() {
    await this.pressButton('Save');
  }
  async saveTeam() {
    await this.pressButton('«Save|Apply»');
  }
  readonly row = (name: string) => this.page.locator('«.plant|.plant-row»').filter({ hasText: name });
  water(name: string) {
    return this.row(name)
      .getByRole('button', { name: /«^water|^give water»/i })
      .click();
  }
}\n`.replaceAll('\n', '\r\n'),
  'fixtures.ts': `import { test as base } from 'self-heal/playwright';
import { Settings } from '@pages/settings';
export const test = base.extend<{ settings: Settings }>({ settings: ({ page }, use) => use(new Settings(page)) });
export { expect } from 'self-heal/playwright';\n`,
  'e2e/settings.spec.ts':
    FIXTURES +
    ['Profile', 'Billing', 'Team']
      .map((it) => withPages(it, `/${it.toLowerCase()}`, `await settings.save${it}();`, says(`${it} kept`)))
      .join('') +
    ['Fern', 'Moss']
      .map((it) => withPages(it, '/plants', `await settings.water('${it}');`, says(it)))
      .join(''),
  'e2e/helper.spec.js': `${IMPORT}const press = (page, caption) => page.click(\`button:text-is("\${caption}")\`);\n${
    spec(
      'both pages',
      '/billing',
      "await press(page, 'Save');",
      says('Billing kept'),
      "await page.goto('/profile');",
      "await press(page, '«Save|Update»');",
      says('Profile kept'),
    ) +
    spec('unrecorded caller', '/profile', "await press(page, '«Save|Update»');", says('Profile kept')) +
    spec('unrecorded caller elsewhere', '/billing', "await press(page, 'Save');", says('Billing kept'))
  }`,
  'e2e/address.spec.ts':
    IMPORT +
    ['Oslo', 'Lima', 'Quito']
      .map((town) =>
        spec(
          `lives in ${town}`,
          '/address',
          `await page.getByLabel('«Town|Municipality»').fill('${town}');`,
          "await page.locator('«#check|#check-address»').click();",
          says(town),
        ),
      )
      .join(''),
  'e2e/cards.spec.ts': `${IMPORT}const card = (page, plan: string) =>
  page.locator('.card').filter({ has: page.locator('«.name|.plan-name»', { hasText: plan }) });
const tab = (page, town: string) => page.locator('.tab', { hasText: town });
${
  ['Basic', 'Plus']
    .map((it) => spec(it, '/cards', `await card(page, '${it}').getByRole('button').click();`, says(it)))
    .join('') +
  spec(
    'tours',
    '/towns',
    "await tab(page, 'Oslo').click();",
    "await tab(page, '«Lima|Peru»').click();",
    says('South'),
  )
}`,
  'e2e/panel.spec.ts':
    IMPORT +
    spec(
      'searches',
      '/panel',
      "await page.getByRole('dialog', { name: '«Filters|Refine results»' }).locator('«#go|#go-now»').click();",
      says('Search'),
    ),
  'e2e/crew.spec.ts': `${IMPORT}const rows = (page) => page.locator('«.crew|.app-crew» tr');
${
  spec('lists the crew', '/crew', 'await expect(rows(page).filter({ visible: true })).toHaveCount(2);') +
  spec(
    'calls one',
    '/crew',
    "await rows(page).filter({ has: page.locator('«.who|.app-who»', { hasText: 'Tom' }) }).getByRole('button').click();",
    says('Tom'),
  )
}`,
  'e2e/first.spec.ts':
    IMPORT +
    spec(
      'reads the first',
      '/cards',
      "expect(await page.textContent('.card «.name|.plan-name»')).toBe('Basic');",
    ) +
    spec(
      'queries the first',
      '/crew',
      "expect(await page.evaluate(() => document.querySelector('td«.who|.app-who»').textContent)).toBe('Ida');",
    ),
  'e2e/views.spec.ts': `${IMPORT}const show = (page, name) =>
  page.«getByRole('group', { name: 'Show' }).getByRole('button'|getByRole('tab'», { name }).click();
${['All', 'Open'].map((it) => spec(`shows ${it}`, '/views', `await show(page, '${it}');`, says(it))).join('')}`,
  'e2e/copy.spec.ts':
    IMPORT +
    spec(
      'copies',
      '/copy',
      "const dialog = page.getByRole('dialog', { name: 'Copy «bill|Bill»', exact: true });",
      "await dialog.getByRole('button', { name: '«Go on|Make a copy»' }).click();",
      says('Copied'),
    ),
  'e2e/sync.spec.ts':
    IMPORT +
    spec(
      'shows for a moment that it works',
      '/sync',
      "await page.locator('«#sync|#app-sync»').click();",
      "await expect(page.locator('«.spinner|.app-spinner»')).toBeVisible();",
    ),
  'e2e/frame.spec.ts':
    IMPORT +
    spec(
      'pays by card',
      '/frame',
      "const holder = page.frameLocator('«#card|#card-frame»').locator('«#holder|#card-holder»');",
      "await holder.fill('Ada');",
      "await expect(holder).toHaveValue('Ada');",
    ),
  'e2e/absence.spec.ts':
    IMPORT +
    spec(
      'closes the dialog',
      '/routes',
      "await page.getByRole('link', { name: 'Apply' }).click();",
      "await expect(page.locator('«.sheet|.app-sheet»')).toBeHidden();",
    ) +
    spec(
      'admin invites',
      '/admin',
      "await page.getByTestId('«invite|team-invite»').click();",
      says('Invite'),
    ) +
    spec('guest cannot', '/guest', "await expect(page.getByTestId('«invite|team-invite»')).toHaveCount(0);"),
  'e2e/basket.spec.ts': `${IMPORT}const sum = (page) => expect(page.locator('«#sum|#basket-sum»')).toHaveText('12');
${
  spec('sums', '/basket', 'await sum(page);') +
  spec('fails later', '/basket', 'await sum(page);', "expect(await page.content()).toContain('Free post');") +
  spec('flaky', '/basket', 'expect(process.env.SELF_HEAL_REPLAY).toBeUndefined();', 'await sum(page);')
}`,
};

let upgraded;

after(await shareBrowser());
before(async () => (upgraded = await upgrade(PAGES, FILES)));

for (const file of Object.keys(FILES)) {
  test(`${file} gets just the marked edits`, () => {
    assert.equal(upgraded.suite.read(file), upgraded.expected[file]);
  });
}

test('a test that fails for another reason is named, and holds no edit back', () => {
  const { cases } = repairOf(upgraded.result, 'sums', 'repaired');
  assert.deepEqual(Object.fromEntries(cases.map(({ testRef, state }) => [testRef.title, state])), {
    sums: 'repaired',
    'fails later': 'replay_failed',
    flaky: 'transient_error',
  });
});

test('a change to a field is one question, and one test without the step vouches for all its places', () => {
  const asked = upgraded.result.proposals.filter(({ question }) => question.includes('Municipality'));
  assert.deepEqual(
    asked.map(({ places, vouched }) => [places.length, vouched]),
    [[3, true]],
  );
  assert.deepEqual(upgraded.progress.match(/\d+ tests? without the step/g), ['1 test without the step']);
});

test('the end of the test run lists a stale check, and a change once for all its places', () => {
  assert.match(upgraded.run.stderr, /stale check {2}e2e\/absence\.spec\.ts:5 {2}\.sheet → \.app-sheet/);
  assert.match(upgraded.run.stderr, /"Municipality"\. Was that meant\? \(in 3 places\)/);
});

test('with healing off, only the tests fail that something else broke', async () => {
  assert.deepEqual(await upgraded.suite.failures([], { ...PATIENCE, SELF_HEAL: 'off' }), ['fails later']);
});
