import { kept } from '../labels.mjs';

/** @type {(version: string, suites: string) => import('../freeze.mjs').Release} */
const release = (version, suites) => ({
  packages: { jexcel: version, jsuites: suites },
  assets: [
    'jsuites/dist/jsuites.css',
    'jsuites/dist/jsuites.js',
    'jexcel/dist/jexcel.css',
    'jexcel/dist/jexcel.js',
  ],
  body: '<div id="prices"></div>',
  async prepare(page) {
    await page.evaluate(() => {
      const goods = ['Tea', 'Rice', 'Salt', 'Wool', 'Cork', 'Jute', 'Soap'];
      jexcel(document.querySelector('#prices'), {
        data: goods.map((item, n) => [item, 12 + n * 5, n % 2 === 0]),
        columns: [
          { title: 'Item', width: 160 },
          { title: 'Price', width: 100 },
          { title: 'Stocked', type: 'checkbox', width: 100 },
        ],
        search: true,
        pagination: 3,
        paginationOptions: [3, 6],
      });
    });
    await page.click('td:text-is("Rice")', { button: 'right' });
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'jexcel-prices',
  license: 'MIT',
  before: release('3.4.4', '2.8.0'),
  after: release('4.6.1', '3.9.9'),
  labels: [
    kept('page-length', 'type', '.jexcel_pagination_dropdown'),
    kept('search', 'type', '.jexcel_search'),
    kept('select-all', 'click', '.jexcel_selectall'),
    ...['Item', 'Price'].map((title) => kept(`header-${title}`, 'click', `thead td:text("${title}")`)),
    kept('row-number', 'click', '.jexcel_row:text-is("3")'),
    kept('item-Rice', 'read', 'td:text-is("Rice")'),
    ...['Tea', 'Salt'].flatMap((item) => [
      kept(`price-${item}`, 'click', `tr:has-text("${item}") [data-x="1"]`),
      kept(`stocked-${item}`, 'click', `tr:has-text("${item}") input`),
    ]),
    kept('summary', 'read', '.jexcel_pagination > :first-child'),
    ...[2, 3].map((n) => kept(`page-${n}`, 'click', `.jexcel_page:text-is("${n}")`)),
    ...['row before', 'row after', 'Delete selected', 'Copy', 'Save as', 'About'].map((text) => [
      ...kept(text, 'click', `.jexcel_contextmenu a:has-text("${text}")`),
      `.jexcel_contextmenu div:has(> a:has-text("${text}"))`,
    ]),
  ],
};
