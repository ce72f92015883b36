import { kept } from '../labels.mjs';

const GOODS = ['Barley', 'Cocoa', 'Flax', 'Lentils', 'Millet', 'Olives'];
const DEPOTS = ['Riga', 'Quito', 'Dakar'];
const rows = DEPOTS.flatMap((depot, d) => GOODS.map((item, n) => [item, depot, 40 + d * 31 + n * 7, '']));

/** @type {(version: string, script: string) => import('../freeze.mjs').Release} */
const release = (version, script) => ({
  packages: { gridjs: version },
  assets: ['gridjs/dist/theme/mermaid.min.css', `gridjs/dist/${script}`],
  body: '<div id="stock"></div>',
  prepare: (page) =>
    page.evaluate((data) => {
      const columns = [
        'Item',
        'Depot',
        'Crates',
        { name: 'Actions', formatter: () => gridjs.h('button', {}, 'Reorder') },
      ];
      new gridjs.Grid({
        columns,
        data,
        search: true,
        sort: true,
        pagination: { enabled: true, limit: 5 },
      }).render(document.querySelector('#stock'));
    }, rows),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'gridjs-stock',
  license: 'MIT',
  before: release('1.17.0', 'gridjs.production.min.js'),
  after: release('6.2.0', 'gridjs.umd.js'),
  labels: [
    kept('search', 'type', '.gridjs-search-input'),
    ...['Item', 'Crates'].map((title) => kept(`header-${title}`, 'click', `th:has-text("${title}")`)),
    ...['Depot', 'Crates'].map((title) => kept(`sort-${title}`, 'click', `th:has-text("${title}") button`)),
    ...['Barley', 'Flax', 'Millet'].flatMap((item) => [
      kept(`reorder-${item}`, 'click', `tr:has-text("${item}") button`),
      kept(`crates-${item}`, 'read', `tr:has-text("${item}") td:nth-child(3)`),
    ]),
    kept('item-Cocoa', 'read', 'td:text("Cocoa")'),
    kept('depot-Lentils', 'read', 'tr:has-text("Lentils") td:nth-child(2)'),
    kept('summary', 'read', '.gridjs-summary'),
    kept('total', 'read', '.gridjs-summary b:last-of-type'),
    ...['Previous', '1', '2', '4', 'Next'].map((text) =>
      kept(`page-${text}`, 'click', `.gridjs-pages button:text-is("${text}")`),
    ),
    kept('table', 'read', 'table'),
  ],
};
