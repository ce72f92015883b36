import { kept } from '../labels.mjs';

const body = `<div id="app">
  <el-tabs value="open">
    <el-tab-pane label="Open" name="open"></el-tab-pane>
    <el-tab-pane label="Delivered" name="delivered"></el-tab-pane>
    <el-tab-pane label="Drafts" name="drafts" closable></el-tab-pane>
  </el-tabs>
  <el-alert title="Two routes are closed" type="warning"></el-alert>
  <el-form label-width="100px" style="width: 600px">
    <el-form-item label="Reference"><el-input value=""></el-input></el-form-item>
    <el-form-item label="Carrier"><el-select value=""></el-select></el-form-item>
    <el-form-item label="Due"><el-date-picker value=""></el-date-picker></el-form-item>
    <el-form-item label="Pallets"><el-input-number :value="3"></el-input-number></el-form-item>
    <el-form-item label="Insured"><el-switch :value="true"></el-switch></el-form-item>
    <el-form-item label="Handling">
      <el-tag v-for="tag in ['Fragile', 'Chilled']" :key="tag" closable>{{ tag }}</el-tag>
    </el-form-item>
    <el-form-item><el-button type="primary">Book</el-button><el-button>Reset</el-button></el-form-item>
  </el-form>
  <el-table :data="rows">
    <el-table-column type="selection"></el-table-column>
    <el-table-column prop="cargo" label="Cargo" sortable></el-table-column>
    <el-table-column prop="tonnes" label="Tonnes" sortable></el-table-column>
    <el-table-column label="Actions">
      <template slot-scope="scope"><el-button size="mini">Track</el-button></template>
    </el-table-column>
  </el-table>
  <el-pagination layout="total, sizes, prev, pager, next, jumper" :total="48"></el-pagination>
</div>`;

/** @type {(version: string, theme: string) => import('../freeze.mjs').Release} */
const release = (version, theme) => ({
  packages: { 'element-ui': version, vue: '2.7.16' },
  assets: [
    'vue/dist/vue.min.js',
    `element-ui/lib/${theme}/index.css`,
    'element-ui/lib/index.js',
    'element-ui/lib/umd/locale/en.js',
  ],
  body,
  prepare: (page) =>
    page.evaluate(() => {
      ELEMENT.locale(ELEMENT.lang.en);
      const rows = ['Timber', 'Gravel', 'Wool'].map((cargo, n) => ({ cargo, tonnes: 14 + n * 9 }));
      void new Vue({ el: '#app', data: { rows } });
    }),
});

const field = (/** @type {string} */ label) => `.el-form-item:has(> label:text-is("${label}"))`;
const row = (/** @type {string} */ cargo) => `.el-table__row:has-text("${cargo}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'element-ui-deliveries',
  license: 'MIT',
  before: release('1.4.13', 'theme-default'),
  after: release('2.15.14', 'theme-chalk'),
  labels: [
    kept('tab-delivered', 'click', '.el-tabs__item:text-is("Delivered")'),
    kept('close-drafts', 'click', '.el-tabs__item .el-icon-close'),
    kept('warning', 'read', '.el-alert__title'),
    kept('close-warning', 'click', '.el-alert__closebtn'),
    ...['Reference', 'Due', 'Pallets'].map((label) => kept(label, 'type', `${field(label)} input`)),
    [
      'Carrier',
      'click',
      `${field('Carrier')} input`,
      `${field('Carrier')} input`,
      `${field('Carrier')} .el-select`,
    ],
    kept('fewer-pallets', 'click', '.el-input-number__decrease'),
    kept('insured', 'click', '.el-switch'),
    ['insured-state', 'read', '.el-switch__label--left span', null],
    kept('remove-Chilled', 'click', '.el-tag:has-text("Chilled") .el-tag__close'),
    kept('book', 'click', 'button:has-text("Book")'),
    kept('select-all', 'click', 'th .el-checkbox'),
    kept('select-Gravel', 'click', `${row('Gravel')} .el-checkbox`),
    kept('sort-tonnes-descending', 'click', 'th:has-text("Tonnes") .descending'),
    kept('tonnes-Wool', 'read', `${row('Wool')} td:nth-child(3)`),
    kept('track-Gravel', 'click', `${row('Gravel')} button`),
    [
      'page-size',
      'click',
      '.el-pagination__sizes input',
      '.el-pagination__sizes input',
      '.el-pagination__sizes .el-select',
    ],
    kept('next-page', 'click', '.btn-next'),
    kept('go-to-page', 'type', '.el-pagination__jump input'),
  ],
};
