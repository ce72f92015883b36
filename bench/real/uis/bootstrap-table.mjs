import { kept } from '../labels.mjs';

const GOODS = ['Flour', 'Olives', 'Rice', 'Honey', 'Cocoa', 'Lentils', 'Salt'];
const PORTS = ['Bergen', 'Cadiz', 'Dakar', 'Osaka'];
const data = Array.from({ length: 28 }, (_, n) => ({
  order: `PO-${301 + n}`,
  goods: GOODS[n % 7],
  port: PORTS[n % 4],
}));

/** @type {(version: string, bootstrap: string, assets: string[]) => import('../freeze.mjs').Release} */
const release = (version, bootstrap, assets) => ({
  packages: { 'bootstrap-table': version, bootstrap, 'bootstrap-icons': '1.11.3', jquery: '3.7.1' },
  assets: [
    'jquery/dist/jquery.min.js',
    'bootstrap/dist/css/bootstrap.min.css',
    ...assets,
    'bootstrap-table/dist/bootstrap-table.min.css',
    'bootstrap-table/dist/bootstrap-table.min.js',
  ],
  body: '<div class="container"><table id="orders"></table></div>',
  async prepare(page) {
    await page.evaluate((options) => void $('#orders').bootstrapTable(options), {
      data,
      search: true,
      pagination: true,
      pageSize: 5,
      pageList: [5, 10],
      detailView: true,
      showColumns: true,
      showRefresh: true,
      showToggle: true,
      showPaginationSwitch: true,
      columns: [
        { checkbox: true },
        { field: 'order', title: 'Order', sortable: true },
        { field: 'goods', title: 'Goods', sortable: true },
        { field: 'port', title: 'Port', sortable: true },
      ],
    });
    await page.click('.keep-open > button');
  },
});

/** @type {(id: string, selector: string) => import('../freeze.mjs').Label} */
const checkbox = (id, selector) => [...kept(id, 'click', selector), `${selector} >> xpath=parent::label`];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'bootstrap-table-orders',
  license: 'MIT',
  before: release('1.12.2', '3.4.1', ['bootstrap/dist/js/bootstrap.min.js']),
  after: release('1.23.5', '5.3.3', [
    'bootstrap/dist/js/bootstrap.bundle.min.js',
    'bootstrap-icons/font/bootstrap-icons.css',
  ]),
  labels: [
    ...['paginationSwitch', 'refresh', 'toggle'].map((name) => kept(name, 'click', `button[name=${name}]`)),
    kept('columns', 'click', '.keep-open > button'),
    checkbox('show-goods', 'input[data-field=goods]'),
    kept('search', 'type', '.search input'),
    checkbox('select-all', '[name=btSelectAll]'),
    ...['order', 'port'].map((field) => kept(`sort-${field}`, 'click', `th[data-field=${field}] .th-inner`)),
    ...['302', '305'].map((order) =>
      kept(`details-${order}`, 'click', `tr:has-text("PO-${order}") .detail-icon`),
    ),
    ...['301', '304'].map((order) => checkbox(`select-${order}`, `tr:has-text("PO-${order}") input`)),
    kept('goods-303', 'read', 'td:text("Rice")'),
    kept('port-305', 'read', 'tr:has-text("PO-305") td:last-child'),
    kept('summary', 'read', '.pagination-info'),
    kept('page-size', 'click', '.page-list button'),
    kept('previous', 'click', '.page-pre a'),
    kept('page-3', 'click', '.page-link:text-is("3")'),
    kept('next', 'click', '.page-next a'),
  ],
};
