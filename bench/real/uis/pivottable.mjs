import { kept } from '../labels.mjs';

const sales = Array.from({ length: 24 }, (_, n) => ({
  Region: ['Coast', 'Hills', 'Plains'][n % 3],
  Quarter: `Q${(n % 4) + 1}`,
  Channel: n < 12 ? 'Shop' : 'Web',
  Units: 11 + n * 7,
}));

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { pivottable: version, jquery: '2.2.4', 'jquery-ui-dist': '1.13.3' },
  assets: [
    'jquery/dist/jquery.js',
    'jquery-ui-dist/jquery-ui.js',
    'pivottable/dist/pivot.css',
    'pivottable/dist/pivot.js',
  ],
  body: '<div id="sales"></div>',
  async prepare(page) {
    await page.evaluate(
      (rows) =>
        void $('#sales').pivotUI(rows, {
          rows: ['Region'],
          cols: ['Quarter'],
          vals: ['Units'],
          aggregatorName: 'Integer Sum',
        }),
      sales,
    );
    await page.click('.pvtRows .pvtTriangle');
  },
});

const FILTER = '.pvtFilterBox:has(h4:has-text("Region"))';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'pivottable-sales',
  license: 'MIT',
  before: release('1.6.3'),
  after: release('2.23.0'),
  labels: [
    kept('renderer', 'type', '.pvtRenderer'),
    kept('aggregator', 'type', '.pvtAggregator'),
    kept('measure', 'type', '.pvtAttrDropdown'),
    ...['Channel', 'Region'].map((name) => kept(`field-${name}`, 'click', `.pvtAttr:has-text("${name}")`)),
    ...['Units', 'Quarter'].map((name) =>
      kept(`filter-${name}`, 'click', `.pvtAttr:has-text("${name}") .pvtTriangle`),
    ),
    kept('filter-title', 'read', `${FILTER} h4`),
    // Release 2 has these only for fields with more than five values.
    ...['All', 'None'].map((which) => [
      `select-${which}`,
      'click',
      `${FILTER} button:text-is("Select ${which}")`,
      null,
    ]),
    ['search', 'type', `${FILTER} .pvtSearch`, null],
    ...['Coast', 'Plains'].map((name) => {
      const label = `${FILTER} label:has-text("${name}")`;
      return [name, 'click', `${label} input`, `${label} input`, label];
    }),
    kept('count-Hills', 'read', `${FILTER} label:has-text("Hills") span:last-child`),
    ['confirm', 'click', `${FILTER} button:text-is("OK")`, `${FILTER} button:text-is("Apply")`],
    kept('column-Q3', 'read', '.pvtColLabel:text-is("Q3")'),
    kept('Hills-Q4', 'read', '.row1.col3'),
    kept('total-Plains', 'read', '[data-for=row2]'),
    kept('total-Q2', 'read', '[data-for=col1]'),
    kept('grand-total', 'read', '.pvtGrandTotal'),
  ],
};
