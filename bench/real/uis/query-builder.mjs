import { kept } from '../labels.mjs';

const options = {
  plugins: ['not-group', 'invert'],
  filters: [
    { id: 'item', label: 'Item', type: 'string' },
    { id: 'price', label: 'Price', type: 'double' },
    { id: 'depot', label: 'Depot', input: 'select', values: ['Riga', 'Quito', 'Dakar'] },
    {
      id: 'stock',
      label: 'In stock',
      input: 'radio',
      values: { yes: 'Yes', no: 'No' },
      operators: ['equal'],
    },
  ],
  rules: {
    condition: 'AND',
    rules: [
      { id: 'item', operator: 'contains', value: 'barley' },
      { id: 'price', operator: 'between', value: [10, 25] },
      {
        condition: 'OR',
        rules: [
          { id: 'depot', operator: 'equal', value: 'Riga' },
          { id: 'stock', operator: 'equal', value: 'yes' },
        ],
      },
    ],
  },
};

/** @type {(version: string, bootstrap: string) => import('../freeze.mjs').Release} */
const release = (version, bootstrap) => ({
  packages: { 'jQuery-QueryBuilder': version, jquery: '3.7.1', bootstrap },
  assets: [
    'bootstrap/dist/css/bootstrap.min.css',
    'jquery/dist/jquery.js',
    'jQuery-QueryBuilder/dist/css/query-builder.default.css',
    'jQuery-QueryBuilder/dist/js/query-builder.standalone.js',
  ],
  body: '<div class="container"><h1>Find orders</h1><div id="builder"></div></div>',
  prepare: (page) => page.evaluate((all) => void $('#builder').queryBuilder(all), options),
});

const group = (/** @type {number} */ n) => `#builder_group_${n} > .rules-group-header`;
const field = (/** @type {string} */ name) => `[name="builder_rule_${name}"]`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'query-builder-rules',
  license: 'MIT',
  before: release('2.4.5', '3.4.1'),
  after: release('3.0.0', '5.3.3'),
  labels: [
    ...[0, 1].flatMap((n) => [
      kept(`add-rule-${n}`, 'click', `${group(n)} [data-add="rule"]`),
      kept(`or-${n}`, 'click', `${group(n)} label:has([value="OR"])`),
    ]),
    kept('and-1', 'click', `${group(1)} label:has([value="AND"])`),
    kept('add-group', 'click', `${group(0)} [data-add="group"]`),
    kept('not', 'click', `${group(1)} [data-not]`),
    kept('invert', 'click', `${group(0)} [data-invert]`),
    kept('delete-group', 'click', `${group(1)} [data-delete]`),
    ...[0, 2].map((n) => kept(`delete-rule-${n}`, 'click', `#builder_rule_${n} [data-delete]`)),
    ...['0_filter', '3_filter', '1_operator', '2_value_0'].map((name) => kept(name, 'click', field(name))),
    ...['0_value_0', '1_value_0', '1_value_1'].map((name) => kept(name, 'type', field(name))),
    [...kept('out-of-stock', 'click', 'input[value="no"]'), 'label:has([value="no"])'],
    kept('stock-operator', 'read', '#builder_rule_3 .rule-operator-container span'),
  ],
};
