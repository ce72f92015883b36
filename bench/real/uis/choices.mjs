import { kept } from '../labels.mjs';

/** @type {(names: string[], chosen: number) => string} */
const options = (names, chosen) =>
  names.map((name, n) => `<option value="${name}"${n < chosen ? ' selected' : ''}>${name}</option>`).join('');

const fields = {
  tags: '<input id="tags" type="text" value="fragile,urgent,cold">',
  owner: `<select id="owner">${options(['Sales', 'Support'], 1)}</select>`,
  watchers: `<select id="watchers" multiple>${options(['Finance', 'Support', 'Legal'], 2)}</select>`,
  queue: `<select id="queue">${options(['Billing', 'Claims', 'Returns', 'Support'], 1)}</select>`,
};

/** @type {(version: string, assets: string[]) => import('../freeze.mjs').Release} */
const release = (version, assets) => ({
  packages: { 'choices.js': version },
  assets: assets.map((path) => `choices.js/${path}`),
  body: Object.entries(fields)
    .map(([id, html]) => `<section><label for="${id}">Ticket ${id}</label>${html}</section>`)
    .join(''),
  prepare: async (page) => {
    await page.evaluate((ids) => {
      for (const id of ids) void new Choices(`#${id}`, { removeItemButton: true });
    }, Object.keys(fields));
    await page.locator('.choices:has(#queue)').click();
  },
});

/** @type {(id: string) => string} */
const field = (id) => `.choices:has(#${id})`;
/** @type {(value: string) => string} */
const item = (value) => `[data-item][data-value=${value}]`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'choices-ticket',
  license: 'MIT',
  before: release('3.0.4', ['assets/styles/css/choices.css', 'assets/scripts/dist/choices.js']),
  after: release('11.1.0', ['public/assets/styles/choices.css', 'public/assets/scripts/choices.js']),
  labels: [
    ...['tags', 'watchers', 'queue'].map((id) =>
      kept(`type-${id}`, 'type', `${field(id)} .choices__input--cloned`),
    ),
    ...['owner', 'queue'].map((id) => kept(`open-${id}`, 'click', field(id))),
    ...['urgent', 'Support', 'Sales', 'Billing'].map((value) => kept(`value-${value}`, 'read', item(value))),
    ...['fragile', 'cold', 'Finance', 'Support', 'Sales', 'Billing'].map((value) =>
      kept(`remove-${value}`, 'click', `${item(value)} button`),
    ),
    ...['Billing', 'Returns', 'Support'].map((value) =>
      kept(`choose-${value}`, 'click', `${field('queue')} [data-choice][data-value=${value}]`),
    ),
    kept('all-tags', 'read', `${field('tags')} .choices__list--multiple`),
  ],
};
