import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { daterangepicker: version, jquery: '3.7.1', moment: '2.30.1', bootstrap: '3.4.1' },
  assets: [
    'bootstrap/dist/css/bootstrap.css',
    'jquery/dist/jquery.min.js',
    'moment/moment.js',
    'daterangepicker/daterangepicker.css',
    'daterangepicker/daterangepicker.js',
  ],
  body: '<label>Voyage <input id="voyage" size="40"></label>',
  async prepare(page) {
    await page.evaluate(
      () =>
        void $('#voyage').daterangepicker({
          startDate: '03/08/2021',
          endDate: '04/14/2021',
          minDate: '01/01/2020',
          maxDate: '12/31/2022',
          showDropdowns: true,
          timePicker: true,
          alwaysShowCalendars: true,
          ranges: { Spring: ['03/01/2021', '05/31/2021'], Summer: ['06/01/2021', '08/31/2021'] },
        }),
    );
    await page.click('#voyage');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'daterangepicker-ranges',
  license: 'MIT',
  before: release('2.1.25'),
  after: release('3.1.0'),
  labels: [
    kept('field', 'type', '#voyage'),
    ...['Spring', 'Custom Range'].map((range) => kept(range, 'click', `li:text("${range}")`)),
    ...['apply', 'cancel'].map((name) => kept(name, 'click', `.${name}Btn`)),
    ...['start', 'end'].map((end) => [`${end}-field`, 'type', `[name=daterangepicker_${end}]`, null]),
    ...['prev', 'next'].map((way) => kept(way, 'click', `th.${way}`)),
    ...['left', 'right'].flatMap((side) => [
      ...['month', 'year', 'hour'].map((unit) => kept(`${side}-${unit}`, 'type', `.${side} .${unit}select`)),
      ...[2, 14, 30].map((day) =>
        kept(`${side}-day-${day}`, 'click', `.${side} td:not(.off):text-is("${day}")`),
      ),
    ]),
    kept('right-minute', 'type', '.right .minuteselect'),
  ],
};
