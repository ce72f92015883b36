import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { flatpickr: version },
  assets: ['flatpickr/dist/flatpickr.css', 'flatpickr/dist/flatpickr.js'],
  body: '<label>Appointment <input id="appointment"></label>',
  async prepare(page) {
    await page.evaluate(
      () =>
        void flatpickr('#appointment', {
          // A frozen month list shows its first option.
          defaultDate: '2021-01-14 10:30',
          dateFormat: 'Y-m-d H:i',
          altInput: true,
          enableTime: true,
          weekNumbers: true,
        }),
    );
    await page.click('label input:visible');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'flatpickr-appointment',
  license: 'MIT',
  before: release('2.6.3'),
  after: release('4.6.13'),
  labels: [
    kept('field', 'click', 'label .form-control'),
    ...['prev', 'next'].map((way) => kept(`${way}-month`, 'click', `.flatpickr-${way}-month`)),
    [
      'month',
      'read',
      '.cur-month',
      '.flatpickr-monthDropdown-months',
      '.flatpickr-monthDropdown-month:text-is("January")',
    ],
    kept('year', 'type', '.cur-year'),
    kept('year-up', 'click', '.cur-year ~ .arrowUp'),
    kept('weekday', 'read', '.flatpickr-weekday:text-is("Wed")'),
    kept('third-week', 'read', '.flatpickr-weeks > :nth-child(3)'),
    ...[
      'December 29, 2020',
      'January 2, 2021',
      'January 14, 2021',
      'January 29, 2021',
      'February 2, 2021',
    ].map((day) => kept(day, 'click', `[aria-label="${day}"]`)),
    ...['hour', 'minute'].flatMap((unit) => [
      kept(unit, 'type', `.flatpickr-${unit}`),
      ...['Up', 'Down'].map((way) => kept(`${unit}-${way}`, 'click', `.flatpickr-${unit} ~ .arrow${way}`)),
    ]),
    kept('am-pm', 'click', '.flatpickr-am-pm'),
  ],
};
