import { kept } from '../labels.mjs';

const data = ['Kettle', 'Lamp', 'Stool', 'Teapot', 'Mirror'].map((item, n) => [
  item,
  ['Ghent', 'Turin'][n % 2],
  12 + n * 7,
  n % 2 === 0,
]);

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { handsontable: version },
  assets: ['handsontable/dist/handsontable.full.css', 'handsontable/dist/handsontable.full.js'],
  body: '<div id="stock"></div>',
  prepare: async (page) => {
    await page.evaluate((options) => void new Handsontable(document.querySelector('#stock'), options), {
      data,
      colHeaders: ['Item', 'Depot', 'Stock', 'Listed'],
      // Types are set by cell, since `columns` disables the menu's column commands.
      cell: data.flatMap((_, row) => [
        { row, col: 1, type: 'dropdown', source: ['Ghent', 'Turin'] },
        { row, col: 2, type: 'numeric' },
        { row, col: 3, type: 'checkbox' },
      ]),
      colWidths: 140,
      rowHeaders: true,
      columnSorting: true,
      contextMenu: true,
    });
    await page.locator('.ht_master td:text-is("40")').click({ button: 'right' });
  },
});

/** @type {(item: string, column: number) => string} */
const cell = (item, column) => `#stock tr:has-text("${item}") td:nth-of-type(${column})`;
/** @type {(text: string) => string} */
const command = (text) => `.htContextMenu td:has-text("${text}")`;
/**
 * Each header is drawn twice: in the table, and in an overlay that covers it.
 * @type {(id: string, side: string, selector: string) => import('../freeze.mjs').Label}
 */
const header = (id, side, selector) => {
  const shown = `#stock .ht_clone_${side} ${selector}`;
  return [id, 'click', shown, shown, `#stock .ht_master ${selector}`];
};

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'handsontable-stock',
  license: 'MIT',
  before: release('0.25.1'),
  after: release('6.2.2'),
  labels: [
    ...['Item', 'Stock'].map((title) => header(`sort-${title}`, 'top', `.colHeader:text("${title}")`)),
    ...[2, 5].map((n) => header(`select-row-${n}`, 'left', `th:has(.rowHeader:text("${n}"))`)),
    kept('item-Stool', 'click', cell('Stool', 1)),
    kept('depot-Teapot', 'read', cell('Teapot', 2)),
    ...['Lamp', 'Mirror'].map((item) => kept(`stock-${item}`, 'read', cell(item, 3))),
    ...['Kettle', 'Stool'].map((item) =>
      kept(`choose-depot-${item}`, 'click', `${cell(item, 2)} .htAutocompleteArrow`),
    ),
    ...['Lamp', 'Teapot'].map((item) => kept(`listed-${item}`, 'click', `${cell(item, 4)} input`)),
    ...['Insert row above', 'Insert row below', 'Remove row', 'Remove column', 'Read only', 'Alignment'].map(
      (text) => kept(text, 'click', command(text)),
    ),
    ...['left', 'right'].map((side) => [
      `Insert column ${side}`,
      'click',
      command(`Insert column on the ${side}`),
      command(`Insert column ${side}`),
    ]),
  ],
};
