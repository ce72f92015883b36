import { kept } from '../labels.mjs';

const GOODS = ['Barley', 'Cocoa', 'Flax', 'Olives', 'Pepper', 'Rice', 'Salt'];
const PORTS = ['Riga', 'Quito', 'Dakar'];
const rows = Array.from({ length: 60 }, (_, n) => {
  const cells = [
    `A-${200 + n}`,
    GOODS[n % 7],
    PORTS[n % 3],
    4 + n * 5,
    '<button>Edit</button> <button>Cancel</button>',
  ];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
});
const head = ['Order', 'Goods', 'Port', 'Crates', 'Actions'].map((title) => `<th>${title}</th>`);

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'simple-datatables': version },
  assets: ['simple-datatables/dist/style.css', 'simple-datatables/dist/umd/simple-datatables.js'],
  body: `<table id="orders"><thead><tr>${head.join('')}</tr></thead><tbody>${rows.join('')}</tbody></table>`,
  prepare: async (page) => {
    await page.evaluate(() => void new simpleDatatables.DataTable('#orders', { perPage: 5 }));
    await page.locator('nav').getByText('2', { exact: true }).click();
  },
});

/** @type {(order: number) => string} */
const row = (order) => `tr:has-text("A-${order}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'simple-datatables-orders',
  license: 'LGPL-3.0',
  before: release('3.2.2'),
  after: release('9.2.2'),
  labels: [
    kept('page-size', 'type', 'select'),
    kept('search', 'type', 'input'),
    ...['Order', 'Port', 'Crates'].map((title) => [
      `sort-${title}`,
      'click',
      `th a:text("${title}")`,
      `th button:text("${title}")`,
      `th:has-text("${title}")`,
    ]),
    kept('order-207', 'read', 'td:text("A-207")'),
    kept('port-208', 'read', `${row(208)} td:nth-child(3)`),
    kept('crates-206', 'read', `${row(206)} td:nth-child(4)`),
    kept('row-209', 'read', row(209)),
    ...[205, 208].map((order) => kept(`edit-${order}`, 'click', `${row(order)} :text("Edit")`)),
    kept('cancel-207', 'click', `${row(207)} :text("Cancel")`),
    ['summary', 'read', '.dataTable-info', '.datatable-info'],
    ...Object.entries({ previous: '‹', first: '1', current: '2', third: '3', last: '12', next: '›' }).map(
      ([name, text]) => kept(`page-${name}`, 'click', `nav :text-is("${text}")`),
    ),
  ],
};
