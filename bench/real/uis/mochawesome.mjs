import { kept } from '../labels.mjs';

/** @type {(title: string, titles: string[], failing: string) => object} */
function suite(title, titles, failing) {
  const tests = titles.map((name, n) => ({
    title: name,
    fullTitle: `${title} ${name}`,
    uuid: `${title}-${n}`,
    parentUUID: title,
    duration: 12 + n * 9 + title.length,
    speed: 'fast',
    state: name === failing ? 'failed' : 'passed',
    pass: name !== failing,
    fail: name === failing,
    pending: false,
    skipped: false,
    isHook: false,
    code: 'check(stock);',
    err: name === failing ? { message: `Error: ${title} is off by one`, estack: 'at stock.js:4' } : {},
  }));
  const ids = (/** @type {string} */ state) =>
    tests.filter((test) => test.state === state).map(({ uuid }) => uuid);
  return {
    title,
    uuid: title,
    file: `/${title.toLowerCase()}.js`,
    tests,
    suites: [],
    beforeHooks: [],
    afterHooks: [],
    passes: ids('passed'),
    failures: ids('failed'),
    pending: [],
    skipped: [],
    duration: 70 + title.length,
    root: false,
    rootEmpty: false,
  };
}

const suites = [
  suite('Warehouse', ['counts barley', 'weighs cocoa', 'stacks flax'], 'weighs cocoa'),
  suite('Shipping', ['books Riga', 'books Quito', 'books Dakar'], 'books Dakar'),
];
const root = { ...suite('', [], ''), uuid: 'root', root: true, rootEmpty: true, suites };
const stats = {
  suites: 2,
  tests: 6,
  testsRegistered: 6,
  passes: 4,
  failures: 2,
  pending: 0,
  skipped: 0,
  other: 0,
  passPercent: 66.7,
  pendingPercent: 0,
  duration: 157,
  start: '2024-03-11T09:00:00Z',
  end: '2024-03-11T09:00:01Z',
};
const config = {
  reportTitle: 'Depot checks',
  enableCharts: true,
  enableCode: true,
  showPassed: true,
  showFailed: true,
  showPending: true,
  showHooks: 'failed',
};

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'mochawesome-report-generator': version },
  assets: ['mochawesome-report-generator/dist/app.css'],
  body: '<div id="report"></div>',
  prepare: async (page) => {
    const data = {
      raw: JSON.stringify({ stats, suites: root, results: [root] }),
      config: JSON.stringify(config),
    };
    await page.evaluate((values) => void Object.assign(document.body.dataset, values), data);
    await page.addScriptTag({ url: '/mochawesome-report-generator/dist/app.js' });
    await page.getByText('counts barley').waitFor();
    await page.waitForTimeout(1000); // The loading screen fades out.
    await page.locator('.open-menu').click();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'mochawesome-report',
  license: 'MIT',
  before: release('3.1.5'),
  after: release('6.2.0'),
  labels: [
    kept('menu', 'click', '.open-menu'),
    kept('title', 'read', 'h1'),
    ...['Duration', 'Tests', 'Passed', 'Failed'].map((name) =>
      kept(`total-${name}`, 'read', `.stats li[title="${name}"]`),
    ),
    kept('suite-Shipping', 'read', '#Shipping h3'),
    kept('file-Warehouse', 'read', '#Warehouse h6'),
    kept('passed-Warehouse', 'read', '#Warehouse li[title="Passed"]'),
    kept('failed-Shipping', 'read', '#Shipping li[title="Failed"]'),
    ...['Warehouse-1', 'Shipping-0'].map((id) => [
      `expand-${id}`,
      'click',
      `#${id} > header`,
      `#${id} > header > button`,
      `#${id} > header`,
    ]),
    kept('test-flax', 'read', 'h4[title="stacks flax"]'),
    kept('duration-Quito', 'read', '#Shipping-1 span[class*="test--duration"]'),
    kept('error-Dakar', 'read', '#Shipping-2 > p, #Shipping-2 > header p'),
    kept('date', 'read', 'nav h6'),
    ...['Passed', 'Failed'].map((state) => {
      const control = `[class*="toggle-switch--component"]:has-text("Show ${state}")`;
      return [
        `show-${state}`,
        'click',
        `${control} [class*="toggle-switch--switch"]`,
        `${control} label`,
        `${control} input`,
        control,
      ];
    }),
    kept('hooks', 'click', 'nav button[class*="dropdown--toggle"]'),
    ...['Warehouse', 'Shipping'].map((name) => kept(`go-to-${name}`, 'click', `nav a:has-text("${name}")`)),
    kept('footer-link', 'click', 'footer a:text-is("Mochawesome")'),
  ],
};
