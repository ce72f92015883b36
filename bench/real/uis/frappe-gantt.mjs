import { kept } from '../labels.mjs';

const tasks = ['Order barley', 'Pack crates', 'Clear customs', 'Load ship', 'Send invoice'].map(
  (name, n) => ({
    id: `task${n}`,
    name,
    start: `2024-03-${10 + n * 2}`,
    end: `2024-03-${13 + n * 2}`,
    progress: 80 - n * 15,
    dependencies: n > 0 ? `task${n - 1}` : '',
  }),
);

/** @type {(version: string, script: string) => import('../freeze.mjs').Release} */
const release = (version, script) => ({
  packages: { 'frappe-gantt': version },
  assets: ['frappe-gantt/dist/frappe-gantt.css', `frappe-gantt/dist/${script}`],
  body: '<div id="plan"></div>',
  prepare: async (page) => {
    await page.evaluate(
      (rows) =>
        void new Gantt('#plan', rows, { view_mode: 'Week', infinite_padding: false, scroll_to: 'start' }),
      tasks,
    );
    await page.locator('[data-id=task1] .bar').click({ force: true });
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'frappe-gantt-plan',
  license: 'MIT',
  before: release('0.6.1', 'frappe-gantt.js'),
  after: release('1.0.3', 'frappe-gantt.umd.js'),
  labels: [
    ...[0, 1, 4].map((n) => kept(`task-${n}`, 'click', `[data-id=task${n}]`)),
    ...[0, 3].map((n) => kept(`name-${n}`, 'read', `[data-id=task${n}] .bar-label`)),
    kept('bar-3', 'click', '[data-id=task3] .bar'),
    kept('move-start-4', 'click', '[data-id=task4] .handle.left'),
    kept('move-end-0', 'click', '[data-id=task0] .handle.right'),
    kept('move-progress-3', 'click', '[data-id=task3] .handle.progress'),
    kept('popup-title', 'read', '.popup-wrapper .title'),
    ['popup-dates', 'read', '.popup-wrapper .subtitle', '.popup-wrapper .details'],
    ...['March', 'April'].map((month) => kept(month, 'read', `.upper-text:text("${month}")`)),
    ...Object.entries({ '03-02': '02 March', '03-09': '09', '03-16': '16', '04-06': '06 April' }).map(
      ([date, text]) => [`week-${date}`, 'read', `.lower-text:text-is("${text}")`, `.date_2024-${date}`],
    ),
  ],
};
