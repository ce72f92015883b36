import { kept } from '../labels.mjs';

const elements = [
  { type: 'text', name: 'company', title: 'Company', isRequired: true },
  { type: 'text', name: 'crates', title: 'Number of crates', inputType: 'number' },
  { type: 'dropdown', name: 'port', title: 'Port', choices: ['Riga', 'Quito', 'Dakar'] },
  { type: 'radiogroup', name: 'freight', title: 'Freight', choices: ['Sea', 'Rail', 'Air'] },
  { type: 'checkbox', name: 'goods', title: 'Goods', choices: ['Barley', 'Cocoa', 'Flax'] },
  { type: 'rating', name: 'urgency', title: 'Urgency' },
  {
    type: 'matrixdynamic',
    name: 'stops',
    title: 'Stops',
    rowCount: 2,
    columns: [{ name: 'City', cellType: 'text' }],
  },
  { type: 'comment', name: 'notes', title: 'Notes' },
];
const form = {
  title: 'Freight order',
  showProgressBar: 'top',
  pages: [{ title: 'Cargo', elements }, { elements: [{ type: 'text', name: 'account' }] }],
};

/** @type {(version: string, sheet: string) => import('../freeze.mjs').Release} */
const release = (version, sheet) => ({
  packages: { 'survey-jquery': version, jquery: '3.7.1' },
  assets: ['jquery/dist/jquery.js', `survey-jquery/${sheet}`, 'survey-jquery/survey.jquery.min.js'],
  body: '<div id="order"></div>',
  prepare: (page) =>
    page.evaluate((json) => {
      const model = new Survey.Model(json);
      $('#order').Survey({ model });
      model.nextPage(); // Shows the error of the required field.
    }, form),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'survey-order',
  license: 'MIT',
  before: release('1.0.98', 'survey.css'),
  after: release('1.12.67', 'defaultV2.css'),
  labels: [
    kept('title', 'read', 'h3'),
    kept('page-title', 'read', 'h4'),
    [
      'progress',
      'read',
      '.sv_progress_bar span:visible',
      '.sd-progress-buttons__footer .sd-progress-buttons__page-title',
    ],
    ['error', 'read', '#sq_100 .sv_q_erbox', '#sq_100_errors'],
    ...['Number of crates', 'Goods'].map((title) =>
      kept(`question-${title}`, 'read', `h5:has-text("${title}")`),
    ),
    kept('company', 'type', '#sq_100i'),
    kept('crates', 'type', '#sq_101i'),
    ['port', 'click', 'select', '#sq_102i', '#sq_102i_0', '#sq_102 .sv-dropdown_select-wrapper'],
    ...['Sea', 'Air', 'Cocoa'].map((value) => [
      value,
      'click',
      `input[value="${value}"]`,
      `input[value="${value}"]`,
      `label:has(input[value="${value}"])`,
    ]),
    ...['Rail', 'Flax'].map((value) => kept(value, 'click', `label:has(input[value="${value}"])`)),
    ...[2, 5].map((score) => kept(`urgency-${score}`, 'click', `#sq_105 label:has-text("${score}")`)),
    ...[1, 2].flatMap((row) => [
      kept(`city-${row}`, 'type', `tbody tr:nth-of-type(${row}) input`),
      kept(`remove-${row}`, 'click', `tbody tr:nth-of-type(${row}) button`),
    ]),
    kept('add-row', 'click', 'button:has-text("Add row"):visible'),
    kept('notes', 'type', '#sq_109i'),
    kept('next', 'click', 'input[value="Next"]'),
  ],
};
