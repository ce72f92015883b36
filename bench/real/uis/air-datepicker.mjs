import { kept } from '../labels.mjs';

/** @type {(version: string, assets: string[], start: () => void) => import('../freeze.mjs').Release} */
const release = (version, assets, start) => ({
  packages: { 'air-datepicker': version, jquery: '3.7.1' },
  assets: ['jquery/dist/jquery.min.js', ...assets.map((path) => `air-datepicker/${path}`)],
  body: '<label>Delivery <input id="delivery"></label>',
  prepare: (page) => page.evaluate(start),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'air-datepicker-month',
  license: 'MIT',
  before: release('2.2.3', ['dist/css/datepicker.css', 'dist/js/datepicker.js'], () => {
    $('#delivery').datepicker({
      inline: true,
      startDate: new Date(2021, 2, 10, 9, 30),
      timepicker: true,
      todayButton: true,
      clearButton: true,
    });
  }),
  after: release('3.5.3', ['air-datepicker.css', 'air-datepicker.js'], () => {
    void new AirDatepicker('#delivery', {
      inline: true,
      startDate: new Date(2021, 2, 10, 9, 30),
      timepicker: true,
      buttons: ['today', 'clear'],
    });
  }),
  labels: [
    kept('field', 'type', '#delivery'),
    ...['prev', 'next'].map((way) => kept(way, 'click', `[data-action=${way}]`)),
    ['title', 'click', '.datepicker--nav-title', '.air-datepicker-nav--title'],
    kept('year', 'read', 'nav i'),
    ...[0, 5].map((n) => kept(`weekday-${n}`, 'read', `[class*=day-name]:nth-child(${n + 1}):not(:has(*))`)),
    ...[1, 3, 10, 17, 22, 31].map((day) =>
      kept(`march-${day}`, 'click', `[data-month="2"][data-date="${day}"]`),
    ),
    ...[1, 3].map((day) => kept(`april-${day}`, 'click', `[data-month="3"][data-date="${day}"]`)),
    ...['hours', 'minutes'].flatMap((unit) => [
      kept(unit, 'read', `[class$=current-${unit}]`),
      kept(`${unit}-slider`, 'type', `[name=${unit}]`),
    ]),
    ['today', 'click', '[data-action=today]', 'button:first-child'],
    ['clear', 'click', '[data-action=clear]', 'button:last-child'],
  ],
};
