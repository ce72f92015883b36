import { kept } from '../labels.mjs';

/** @type {(version: string, icon: object) => import('../freeze.mjs').Release} */
const release = (version, icon) => ({
  packages: { sweetalert2: version },
  assets: ['sweetalert2/dist/sweetalert2.min.css', 'sweetalert2/dist/sweetalert2.min.js'],
  body: '<h1>Shipments</h1>',
  async prepare(page) {
    await page.evaluate(
      (options) => void Swal.fire({ ...options, inputValidator: () => 'Choose a carrier first' }),
      {
        ...icon,
        title: 'Ship the crate?',
        text: 'It leaves Gdansk tonight.',
        input: 'radio',
        inputOptions: { rail: 'Rail', road: 'Road', sea: 'Sea' },
        progressSteps: ['1', '2', '3'],
        currentProgressStep: 1,
        showCancelButton: true,
        showCloseButton: true,
        confirmButtonText: 'Ship',
        footer: '<a href="#rates">See the rates</a>',
      },
    );
    await page.click('.swal2-confirm');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'sweetalert2-prompt',
  license: 'MIT',
  before: release('7.33.1', { type: 'question' }),
  after: release('11.14.5', { icon: 'question' }),
  labels: [
    kept('dialog', 'read', '.swal2-popup'),
    kept('title', 'read', '.swal2-title'),
    ['text', 'read', '#swal2-content', '#swal2-html-container'],
    kept('close', 'click', '.swal2-close'),
    ['current-step', 'read', '.swal2-activeprogressstep', '.swal2-active-progress-step'],
    kept('last-step', 'read', 'li:text-is("3")'),
    ...['rail', 'road', 'sea'].map((value) => [
      ...kept(value, 'click', `[value=${value}]`),
      `label:has([value=${value}])`,
    ]),
    kept('road-label', 'read', '.swal2-label:text("Road")'),
    kept('error', 'read', '.swal2-validation-message'),
    kept('confirm', 'click', '.swal2-confirm'),
    kept('cancel', 'click', '.swal2-cancel'),
    kept('rates', 'click', '.swal2-footer a'),
  ],
};
