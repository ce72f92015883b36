import { kept } from '../labels.mjs';

const rows = ['Barley', 'Cocoa', 'Flax', 'Lentils', 'Millet', 'Olives'].map((item, n) => ({
  item,
  depot: ['Riga', 'Quito', 'Dakar'][n % 3],
  crates: 40 + n * 13,
}));

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: {
    'tui-grid': version,
    'tui-code-snippet': '1.5.2',
    jquery: '3.7.1',
    underscore: '1.8.3',
    backbone: '1.3.3',
  },
  assets: [
    'jquery/dist/jquery.js',
    'underscore/underscore.js',
    'backbone/backbone.js',
    'tui-code-snippet/dist/tui-code-snippet.js',
    'tui-grid/dist/tui-grid.css',
    'tui-grid/dist/tui-grid.js',
  ],
  body: '<div id="stock"></div>',
  prepare: (page) =>
    page.evaluate((data) => {
      const columns = ['Item', 'Depot', 'Crates'].map((title) => ({
        title,
        header: title,
        name: title.toLowerCase(),
        sortable: true,
        resizable: true,
      }));
      const summary = {
        height: 40,
        position: 'bottom',
        columnContent: { crates: { template: ({ sum }) => `Total ${sum}` } },
      };
      new tui.Grid({
        el: document.querySelector('#stock'),
        data,
        columns,
        summary,
        rowHeaders: ['rowNum', 'checkbox'],
        usageStatistics: false,
      });
    }, rows),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'tui-grid-stock',
  license: 'MIT',
  before: release('3.9.2'),
  after: release('4.21.21'),
  labels: [
    ['check-all', 'click', 'th input', 'th input', 'th span:has(input)'],
    ...[0, 2, 3, 5].map((row) => [
      `check-${row}`,
      'click',
      `td[data-row-key="${row}"] input`,
      `td[data-row-key="${row}"] input`,
      `td[data-row-key="${row}"] div:has(> input)`,
    ]),
    ...['_number', 'item', 'crates'].map((name) =>
      kept(`header-${name}`, 'read', `th[data-column-name="${name}"]`),
    ),
    ...['item', 'depot', 'crates'].map((name) =>
      kept(`sort-${name}`, 'click', `th[data-column-name="${name}"] a`),
    ),
    kept('resize-depot', 'click', '.tui-grid-column-resize-handle[data-column-name="depot"]'),
    ...[
      [1, 'item'],
      [4, 'depot'],
      [2, 'crates'],
      [3, '_number'],
    ].map(([row, name]) =>
      kept(`select-${name}-${row}`, 'click', `td[data-row-key="${row}"][data-column-name="${name}"]`),
    ),
    ...[
      [5, 'item'],
      [3, 'depot'],
      [0, 'crates'],
      [4, 'crates'],
    ].map(([row, name]) =>
      kept(`${name}-${row}`, 'read', `td[data-row-key="${row}"][data-column-name="${name}"] > div`),
    ),
    kept('total', 'read', '.tui-grid-cell-summary[data-column-name="crates"]'),
  ],
};
