import { kept } from '../labels.mjs';

/** @type {(type: string, label: string, more?: object) => object} */
const field = (type, label, more) => ({ type, label, key: label.toLowerCase(), input: true, ...more });
const choices = (/** @type {string[]} */ ...labels) => ({
  values: labels.map((label) => ({ label, value: label.toLowerCase() })),
});
const fields = [
  field('textfield', 'Company', { validate: { required: true } }),
  field('email', 'Email', { description: 'The invoice goes here.' }),
  field('password', 'Passcode'),
  field('radio', 'Carrier', choices('Rail', 'Road', 'Sea')),
  field('selectboxes', 'Extras', choices('Chilled', 'Insured')),
  field('datagrid', 'Lines', { components: [field('textfield', 'Item'), field('number', 'Crates')] }),
  field('textarea', 'Notes'),
  field('checkbox', 'Urgent'),
  field('button', 'Place order', { key: 'submit', action: 'submit' }),
];

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { formiojs: version, bootstrap: '4.6.2' },
  assets: [
    'bootstrap/dist/css/bootstrap.css',
    'formiojs/dist/formio.full.min.css',
    'formiojs/dist/formio.full.min.js',
  ],
  body: '<div id="order" class="container"></div>',
  async prepare(page) {
    await page.evaluate(async (components) => {
      const form = await Formio.createForm(document.querySelector('#order'), { components });
      await form.setSubmission({
        data: {
          lines: [
            { item: 'Figs', crates: 4 },
            { item: 'Dates', crates: 9 },
          ],
        },
      });
    }, fields);
    await page.click('button:has-text("Place order")');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'formio-order',
  license: 'MIT',
  before: release('3.30.1'),
  after: release('4.21.7'),
  labels: [
    kept('alert', 'read', '.alert-danger:has(li)'),
    kept('alert-item', 'read', '.alert-danger li'),
    ['company-error', 'read', '.formio-errors .help-block', '.formio-errors .error'],
    kept('company-label', 'read', 'label.field-required'),
    kept('email-hint', 'read', 'div:text("The invoice goes")'),
    ...['company', 'email', 'passcode', 'notes'].map((key) => kept(key, 'type', `[name="data[${key}]"]`)),
    ...['Rail', 'Sea', 'Insured', 'Urgent'].map((text) => [
      ...kept(text, 'click', `label:has-text("${text}") input`),
      `label:has-text("${text}")`,
    ]),
    kept('crates-header', 'read', 'th:has-text("Crates")'),
    ...[0, 1].flatMap((n) => [
      ...['item', 'crates'].map((key) => kept(`${key}-${n}`, 'type', `[name="data[lines][${n}][${key}]"]`)),
      kept(`remove-${n}`, 'click', `tbody tr:nth-child(${n + 1}) button`),
    ]),
    kept('add-line', 'click', 'tfoot button'),
    kept('submit', 'click', '[type=submit]'),
  ],
};
