import { kept } from '../labels.mjs';

const fields = [
  { type: 'text', label: 'Depot', name: 'depot', required: true },
  {
    type: 'select',
    label: 'Carrier',
    name: 'carrier',
    values: ['Rail', 'Road', 'Sea'].map((label) => ({ label, value: label.toLowerCase() })),
  },
  { type: 'number', label: 'Crates', name: 'crates' },
];

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { formBuilder: version, jquery: '3.7.1', 'jquery-ui-dist': '1.13.3' },
  assets: ['jquery/dist/jquery.min.js', 'jquery-ui-dist/jquery-ui.min.js'],
  body: '<div id="editor"></div>',
  prepare: async (page) => {
    await page.addScriptTag({ url: '/formBuilder/dist/form-builder.min.js' });
    await page.evaluate((formData) => void $('#editor').formBuilder({ formData }), JSON.stringify(fields));
    await page.locator('.select-field').hover();
    await page.locator('.select-field .toggle-form').click();
  },
});

/** @type {(label: string) => string} */
const option = (label) => `.sortable-options li:has([value="${label}"])`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'form-builder-editor',
  license: 'MIT',
  before: release('2.10.9'),
  after: release('3.23.1'),
  labels: [
    ...['date', 'select', 'text', 'textarea'].map((type) =>
      kept(`add-${type}`, 'click', `[data-type=${type}]`),
    ),
    kept('delete-Depot', 'click', '.text-field .del-button'),
    kept('copy-Carrier', 'click', '.select-field .copy-button'),
    kept('edit-Crates', 'click', '.number-field .toggle-form'),
    kept('title-Crates', 'read', '.number-field .field-label'),
    kept('preview-Depot', 'type', '#depot-preview'),
    ...['required', 'multiple'].map((name) => kept(name, 'click', `.editing .fld-${name}`)),
    ...['label', 'description', 'placeholder'].map((name) => kept(name, 'type', `.editing .fld-${name}`)),
    kept('default-Road', 'click', `${option('Road')} .option-selected`),
    kept('label-Rail', 'type', `${option('Rail')} .option-label`),
    kept('value-Road', 'type', `${option('Road')} .option-value`),
    kept('remove-Sea', 'click', `${option('Sea')} .remove`),
    kept('add-option', 'click', '.add-opt'),
    kept('close', 'click', '.editing .close-field'),
    kept('show-data', 'click', '.get-data'),
    kept('save', 'click', '.save-template'),
  ],
};
