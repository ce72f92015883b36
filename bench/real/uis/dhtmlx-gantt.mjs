import { kept } from '../labels.mjs';

const tasks = [
  { id: 1, text: 'Open the Riga depot', start_date: '04-03-2024', duration: 9, open: true },
  { id: 2, text: 'Sign the lease', start_date: '04-03-2024', duration: 2, parent: 1 },
  { id: 3, text: 'Fit the shelves', start_date: '06-03-2024', duration: 4, parent: 1 },
  { id: 4, text: 'Stock the barley', start_date: '10-03-2024', duration: 3, parent: 1 },
];

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'dhtmlx-gantt': version },
  assets: ['dhtmlx-gantt/codebase/dhtmlxgantt.css', 'dhtmlx-gantt/codebase/dhtmlxgantt.js'],
  body: '<div id="plan" style="height: 760px"></div>',
  prepare: (page) =>
    page.evaluate((data) => {
      gantt.init('plan');
      gantt.parse({ data, links: [{ id: 1, source: 2, target: 3, type: '0' }] });
      gantt.showLightbox(3);
    }, tasks),
});

const row = (/** @type {number} */ id) => `.gantt_row[task_id="${id}"]`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'dhtmlx-gantt-plan',
  license: 'GPL-2.0',
  before: release('6.3.7'),
  after: release('9.0.15'),
  labels: [
    ['dialog-title', 'read', '.gantt_title', '.dhx_title'],
    ['dialog-dates', 'read', '.gantt_time', null],
    kept('description', 'type', 'textarea'),
    ...['Days', 'Months'].map((unit) => kept(`start-${unit}`, 'click', `select[aria-label="${unit}"]`)),
    kept('duration', 'type', '.gantt_duration_value'),
    kept('shorter', 'click', '.gantt_duration_dec'),
    kept('longer', 'click', '.gantt_duration_inc'),
    kept('end-date', 'read', '.gantt_duration span'),
    ...['save', 'cancel', 'delete'].map((name) => kept(name, 'click', `.gantt_${name}_btn_set`)),
    kept('new-task', 'click', '.gantt_grid_head_add'),
    kept('column-start', 'read', '.gantt_grid_head_start_date'),
    kept('collapse-project', 'click', `${row(1)} .gantt_close`),
    kept('add-under-lease', 'click', `${row(2)} .gantt_add`),
    kept('name-barley', 'read', `${row(4)} [data-column-name="text"] .gantt_tree_content`),
    kept('start-lease', 'read', `${row(2)} [data-column-name="start_date"]`),
    kept('duration-shelves', 'read', `${row(3)} [data-column-name="duration"]`),
    kept('bar-shelves', 'click', '.gantt_task_line[task_id="3"]'),
    kept('scale-day', 'read', '.gantt_scale_cell[aria-label="08 Mar"]'),
  ],
};
