import { kept } from '../labels.mjs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fetchPackage } from '../packages.mjs';

/** @import { Page } from '@playwright/test' */

const STATES = ['scheduled', 'queued', 'running', 'completed', 'failed', 'repeating'];
const hoursAgo = (/** @type {number} */ hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
const jobs = [
  ['export-orders', 'completed'],
  ['import-prices', 'failed'],
  ['send-invoices', 'scheduled'],
].map(([name, state], n) => ({
  _id: `job${n}`,
  job: {
    _id: `job${n}`,
    name,
    data: {},
    lastRunAt: hoursAgo(n + 5),
    lastFinishedAt: hoursAgo(n + 2),
    nextRunAt: hoursAgo(-n - 8),
  },
  ...Object.fromEntries(STATES.map((each) => [each, each === state])),
}));
const summary = (/** @type {string} */ displayName, /** @type {typeof jobs} */ some) => ({
  _id: displayName,
  displayName,
  total: some.length,
  ...Object.fromEntries(STATES.map((state) => [state, some.filter((job) => job[state]).length])),
});
const overview = [summary('All Jobs', jobs), ...jobs.map((job) => summary(job.job.name, [job]))];

/** @type {(page: Page, html: string) => Promise<void>} */
async function startBackbone(page, html) {
  const templates = html.match(/<script type="text\/template"[^]*?<\/script>/g).join('');
  await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), templates);
  for (const [, url] of html.matchAll(/<script src="(.*?)"/g)) await page.addScriptTag({ url });
}

/** @type {(page: Page, html: string) => Promise<void>} */
async function startVue(page, html) {
  // The page takes its libraries from other hosts. Bootstrap goes before the page's own style sheet.
  await page.evaluate(() =>
    document.head.insertAdjacentHTML(
      'afterbegin',
      '<link rel="stylesheet" href="/bootstrap/dist/css/bootstrap.min.css">',
    ),
  );
  for (const url of ['/vue/dist/vue.js', '/axios/dist/axios.js', '/moment/moment.js'])
    await page.addScriptTag({ url });
  for (const [, url] of html.matchAll(/<script src="(app.*?)"/g)) await page.addScriptTag({ url });
  await page.evaluate(() => void new Vue({ el: '#agendash-root' }));
}

/** @type {(version: string, start: (page: Page, html: string) => Promise<void>) => import('../freeze.mjs').Release} */
const release = (version, start) => ({
  packages: { agendash: version, bootstrap: '4.4.1', vue: '2.6.14', axios: '0.21.1', moment: '2.24.0' },
  file: 'public/index.html',
  prepare: async (page) => {
    const json = {
      title: 'Agendash',
      overview,
      jobs,
      totalPages: 1,
      currentRequest: { job: 'All Jobs', state: '' },
    };
    await page.route('**/public/api*', (route) => route.fulfill({ json }));
    await start(page, readFileSync(join(fetchPackage('agendash', version), 'public/index.html'), 'utf8'));
    await page.locator('td:has-text("import-prices")').waitFor();
  },
});

const oldGroup = (/** @type {string} */ name) => `#job-overview-list > ul:has-text("${name}")`;
const newGroup = (/** @type {string} */ name) => `.rows-ow:has-text("${name}")`;
const row = (/** @type {string} */ name) => `tr:has-text("${name}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'agendash-jobs',
  license: 'MIT',
  before: release('1.0.0', startBackbone),
  after: release('4.0.0', startVue),
  labels: [
    ['title', 'read', 'h1', '.navbar-brand'],
    ['list-heading', 'read', '#active-title', null],
    ['name-filter', 'type', '.overview-filter', 'input[placeholder="job name"]'],
    ['refresh-interval', 'type', '.refresh-interval', '.input-group:has-text("Refresh Interval") input'],
    ['new-job', 'click', '[data-action="schedule-job"]', 'button:has-text("New Job")'],
    ['select-none', 'click', '[data-action="select-none"]', null],
    ...['All Jobs', 'import-prices'].map((name) => [
      `show-${name}`,
      'click',
      `${oldGroup(name)} > li > a`,
      `${newGroup(name)} > .mt-4`,
    ]),
    ...[
      ['All Jobs', 'Failed'],
      ['All Jobs', 'Queued'],
      ['export-orders', 'Completed'],
    ].map(([name, state]) => [
      `${state}-${name}`,
      'click',
      `${oldGroup(name)} a:has-text("${state}")`,
      `${newGroup(name)} > :has-text("${state}")`,
    ]),
    ['total', 'read', `${oldGroup('All Jobs')} .label-default`, `${newGroup('All Jobs')} .pill-big-own`],
    [
      'failed-count',
      'read',
      `${oldGroup('import-prices')} .label-danger`,
      `${newGroup('import-prices')} > :has-text("Failed") .text-rigth`,
    ],
    ...['Status', 'Next run starts'].map((text) => kept(`column-${text}`, 'read', `th:has-text("${text}")`)),
    ...['export-orders', 'import-prices'].map((name) => [
      `status-${name}`,
      'read',
      `${row(name)} .label`,
      `${row(name)} .pill-own`,
    ]),
    kept('select-send-invoices', 'click', 'td:has-text("send-invoices")'),
    [
      'last-run-import-prices',
      'read',
      `${row('import-prices')} td:nth-child(3)`,
      `${row('import-prices')} .job-lastRunAt`,
    ],
    [
      'next-run-send-invoices',
      'read',
      `${row('send-invoices')} td:nth-child(4)`,
      `${row('send-invoices')} .job-nextRunAt`,
    ],
  ],
};
