import { kept } from '../labels.mjs';

const events = ['Barley delivery', 'Cocoa tasting', 'Flax inspection'].map((text, n) => ({
  id: n + 1,
  text,
  start_date: `2024-03-1${2 * n + 1} 0${n + 7}:00`,
  end_date: `2024-03-1${2 * n + 1} 1${n}:30`,
}));

/** @type {(version: string, sheet: string) => import('../freeze.mjs').Release} */
const release = (version, sheet) => ({
  packages: { 'dhtmlx-scheduler': version },
  assets: [`dhtmlx-scheduler/codebase/${sheet}`, 'dhtmlx-scheduler/codebase/dhtmlxscheduler.js'],
  body: '<div id="diary" style="height: 760px"></div>',
  prepare: (page) =>
    page.evaluate((data) => {
      scheduler.config.header = ['day', 'week', 'month', 'date', 'prev', 'today', 'next'];
      Object.assign(scheduler.config, { first_hour: 6, last_hour: 18 });
      scheduler.init('diary', new Date(2024, 2, 13), 'week');
      scheduler.parse(data, 'json');
      scheduler.select(2);
    }, events),
});

const event = (/** @type {string} */ item) => `.dhx_cal_event[aria-label^="${item}"]`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'dhtmlx-scheduler-week',
  license: 'GPL-2.0',
  before: release('5.3.14', 'dhtmlxscheduler_material.css'),
  after: release('7.2.15', 'dhtmlxscheduler.css'),
  labels: [
    ...['day', 'week', 'month'].map((view) => kept(view, 'click', `[name="${view}_tab"]`)),
    ...['prev', 'today', 'next'].map((step) => kept(step, 'click', `.dhx_cal_${step}_button`)),
    kept('period', 'read', '.dhx_cal_date'),
    ...['Mon', 'Thu'].map((day) => kept(`heading-${day}`, 'read', `.dhx_scale_bar[aria-label^="${day}"]`)),
    kept('column-tuesday', 'click', '.dhx_scale_holder[data-column-index="1"]'),
    kept('hour', 'read', '.dhx_scale_hour[aria-label="09:00"]'),
    ...['Barley', 'Flax'].map((item) => kept(`open-${item}`, 'click', event(item))),
    kept('time-cocoa', 'read', `${event('Cocoa')} .dhx_title`),
    kept('text-flax', 'read', `${event('Flax')} .dhx_body`),
    kept('resize-cocoa', 'click', `${event('Cocoa')} .dhx_event_resize`),
    ...['details', 'edit', 'delete'].map((name) => kept(name, 'click', `.icon_${name}`)),
  ],
};
