import { kept } from '../labels.mjs';

const START = Date.UTC(2024, 2, 11, 9);
const jobs = ['barley', 'cocoa', 'flax'].map((item, n) => ({
  id: `${41 + n}`,
  name: `ship-${item}`,
  data: { item },
  opts: { attempts: 2 },
  attempts: 2,
  progress: 20 * (n + 1),
  timestamp: START + n * 6e4,
  processedOn: START + n * 7e4 + 2e3,
  finishedOn: START + n * 8e4 + 9e3,
  isFailed: true,
  failedReason: `No ${item} in stock`,
  stacktrace: [`Error: No ${item} in stock`],
  returnValue: null,
}));
const counts = { active: 1, waiting: 7, completed: 52, failed: 3, delayed: 0, paused: 0 };
const queues = ['shipments', 'invoices', 'labels'].map((name) => ({
  name,
  counts,
  jobs,
  statuses: ['latest', ...Object.keys(counts)],
  type: 'bull',
  pagination: { pageCount: 3, range: { start: 0, end: 2 } },
  isPaused: false,
  readOnlyMode: false,
  allowRetries: true,
}));
const stats = {
  redis_version: '7.0.5',
  used_memory: '2000000',
  total_system_memory: '8000000',
  mem_fragmentation_ratio: '1.2',
  connected_clients: '4',
  blocked_clients: '1',
};

/** @type {(version: string, files: string[]) => import('../freeze.mjs').Release} */
const release = (version, [sheet, ...scripts]) => ({
  packages: { '@bull-board/ui': version },
  assets: [`@bull-board/ui/dist/static/${sheet}`],
  body: '<script id="__UI_CONFIG__" type="application/json">{}</script><div id="root"></div>',
  prepare: async (page) => {
    await page.route(/api\/queues/, (route) => route.fulfill({ json: { stats, queues } }));
    await page.evaluate(() => {
      document.head.insertAdjacentHTML('afterbegin', '<base href="/@bull-board/ui/dist/">');
      history.replaceState(null, '', 'queue/shipments?status=failed');
    });
    for (const script of scripts) await page.addScriptTag({ url: `static/${script}` });
    await page.getByText('ship-cocoa').waitFor();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'bull-board-failed',
  license: 'MIT',
  before: release('3.11.1', [
    'main.630e9d1237827892f522.css',
    'vendor.c8b5cbc4c33a2940401b.js',
    'main.604101d4785fcac25cb7.js',
  ]),
  after: release('5.21.0', ['main.1e1087119f.css', 'vendor.ef109761db.js', 'main.1d53e323e2.js']),
  labels: [
    kept('queue-invoices', 'click', 'aside a[title="invoices"]'),
    ['redis-version', 'read', 'header span:text-is("7.0.5")', null],
    ['memory-usage', 'read', 'header span:text-is("25.00%")', null],
    ...['WAITING', 'FAILED', 'PAUSED'].map((status) =>
      kept(`tab-${status}`, 'click', `a:has([title="${status}"])`),
    ),
    kept('completed-count', 'read', '[title="COMPLETED"] + span'),
    kept('queue-actions', 'click', 'button.SqLNg_'),
    ...['Retry all', 'Clean all'].map((text) => kept(text, 'click', `button:has-text("${text}")`)),
    ...['Page 2', 'Next page'].map((name) => kept(name, 'click', `a[aria-label="${name}"]`)),
    ['id-cocoa', 'read', 'span[title="#42"]', 'h4:text-is("#42")', 'a:has(h4:text-is("#42"))'],
    ['name-flax', 'read', 'h4:has-text("ship-flax")', 'h5:has-text("ship-flax")'],
    kept('attempt-barley', 'read', '.A9V76b:has-text("barley") span:text("attempt")'),
    kept('retry-cocoa', 'click', '.A9V76b:has-text("cocoa") li:first-child button'),
    kept('remove-barley', 'click', '.A9V76b:has-text("barley") li:last-child button'),
    kept('remove-flax', 'click', '.A9V76b:has-text("flax") li:last-child button'),
    ...[
      ['barley', 'Data'],
      ['cocoa', 'Error'],
      ['flax', 'Logs'],
    ].map(([item, tab]) =>
      kept(`${tab}-${item}`, 'click', `.kxGL7W:has-text("ship-${item}") button:text-is("${tab}")`),
    ),
    kept('failed-at-cocoa', 'read', '.kxGL7W:has-text("ship-cocoa") li:has-text("Failed at") time'),
    kept('release', 'read', 'aside .LzWgje'),
  ],
};
