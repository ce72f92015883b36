import { kept } from '../labels.mjs';

const GOODS = ['Kettle', 'Lamp', 'Stool', 'Teapot', 'Rug', 'Mirror', 'Clock', 'Vase', 'Shelf', 'Basket'];
const CITIES = ['Ghent', 'Turin', 'Quito'];
const data = Array.from({ length: 30 }, (_, n) => ({
  item: `${GOODS[n % 10]} ${100 + n}`,
  depot: CITIES[n % 3],
  stock: 7 + n * 3,
}));

/** @type {(version: string, pagination: string | boolean) => import('../freeze.mjs').Release} */
const release = (version, pagination) => ({
  packages: { 'tabulator-tables': version },
  assets: ['tabulator-tables/dist/css/tabulator.min.css', 'tabulator-tables/dist/js/tabulator.min.js'],
  body: '<div id="stock"></div>',
  prepare: (page) =>
    page.evaluate((options) => void new Tabulator('#stock', options), {
      data,
      pagination,
      paginationSize: 6,
      paginationSizeSelector: [6, 12],
      layout: 'fitColumns',
      groupBy: 'depot',
      columns: [
        { formatter: 'rowSelection', titleFormatter: 'rowSelection', headerSort: false, width: 50 },
        { title: 'Item', field: 'item', headerFilter: 'input' },
        { title: 'Depot', field: 'depot', headerFilter: 'input' },
        { title: 'Stock', field: 'stock', headerFilter: 'number' },
        { formatter: 'buttonCross', headerSort: false, width: 50 },
      ],
    }),
});

/** @type {(field: string) => string} */
const column = (field) => `.tabulator-col[tabulator-field=${field}]`;
/** @type {(item: string) => string} */
const row = (item) => `.tabulator-row:has-text("${item}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'tabulator-stock',
  license: 'MIT',
  before: release('4.9.3', 'local'),
  after: release('6.3.1', true),
  labels: [
    kept('select-all', 'click', '.tabulator-header [type=checkbox]'),
    ...['item', 'stock'].map((field) => kept(`sort-${field}`, 'click', column(field))),
    ...['item', 'depot', 'stock'].map((field) => kept(`filter-${field}`, 'type', `${column(field)} input`)),
    kept('group-toggle', 'click', '.tabulator-group-toggle'),
    kept('group-count', 'read', '.tabulator-group > span'),
    ...['Teapot', 'Stool'].map((item) => kept(`select-${item}`, 'click', `${row(item)} input`)),
    ...['Kettle', 'Basket'].map((item) => kept(`delete-${item}`, 'click', `${row(item)} > :has(svg)`)),
    kept('item-Clock', 'read', `${row('Clock')} [tabulator-field=item]`),
    kept('stock-Clock', 'read', `${row('Clock')} [tabulator-field=stock]`),
    kept('depot-Basket', 'read', `${row('Basket')} [tabulator-field=depot]`),
    kept('page-size', 'type', '.tabulator-page-size'),
    ...['2', '4', 'next', 'last'].map((page) => kept(`page-${page}`, 'click', `[data-page="${page}"]`)),
  ],
};
