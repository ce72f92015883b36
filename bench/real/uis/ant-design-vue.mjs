import { kept } from '../labels.mjs';

const DAYJS_PLUGINS = [
  'customParseFormat',
  'weekday',
  'localeData',
  'weekOfYear',
  'weekYear',
  'advancedFormat',
  'quarterOfYear',
];
const body = `<div id="app" style="padding: 16px">
  <a-steps :current="1">
    <a-step v-for="title in ['Draft', 'Review', 'Payment']" :key="title" :title="title"></a-step>
  </a-steps>
  <a-tabs type="editable-card">
    <a-tab-pane v-for="tab in ['Unpaid', 'Overdue', 'Settled']" :key="tab" :tab="tab"></a-tab-pane>
  </a-tabs>
  <a-form layout="inline">
    <a-form-item label="Number"><a-input-search></a-input-search></a-form-item>
    <a-form-item label="Currency">
      <a-select default-value="EUR" :options="[{ value: 'EUR', label: 'Euro' }]"></a-select>
    </a-form-item>
    <a-form-item label="Issued"><a-range-picker></a-range-picker></a-form-item>
    <a-form-item label="Minimum"><a-input-number></a-input-number></a-form-item>
    <a-form-item label="Disputed"><a-switch></a-switch></a-form-item>
    <a-form-item><a-button type="primary">Apply</a-button></a-form-item>
  </a-form>
  <a-table :columns="columns" :data-source="rows" :row-selection="{}"
    :pagination="{ pageSize: 4, showQuickJumper: true }"></a-table>
</div>`;

/** @type {(version: string, peers: Record<string, string>, assets: string[]) => import('../freeze.mjs').Release} */
const release = (version, peers, assets) => ({
  packages: { 'ant-design-vue': version, ...peers },
  assets: [...assets, 'ant-design-vue/dist/antd.min.js'],
  body,
  prepare: (page) =>
    page.evaluate(() => {
      const data = () => ({
        columns: [
          { title: 'Invoice', dataIndex: 'key', sorter: true },
          { title: 'Service', dataIndex: 'service', filters: [{ text: 'Hosting', value: 'Hosting' }] },
          { title: 'Amount', dataIndex: 'amount', sorter: true },
        ],
        rows: Array.from({ length: 18 }, (_, n) => ({
          key: `INV-${701 + n}`,
          service: ['Hosting', 'Support', 'Training'][n % 3],
          amount: 120 + n * 35,
        })),
      });
      if (Vue.createApp) Vue.createApp({ data }).use(antd).mount('#app');
      else void new Vue({ el: '#app', data });
    }),
});

const tab = (/** @type {string} */ name) => `.ant-tabs-tab:has-text("${name}")`;
const row = (/** @type {string} */ invoice) => `.ant-table-row:has-text("${invoice}")`;
const header = (/** @type {string} */ title) => `th:has-text("${title}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'ant-design-vue-invoices',
  license: 'MIT',
  before: release('1.7.8', { vue: '2.7.16', moment: '2.30.1' }, [
    'vue/dist/vue.min.js',
    'moment/moment.js',
    'ant-design-vue/dist/antd.css',
  ]),
  after: release('3.2.20', { vue: '3.4.38', dayjs: '1.11.13' }, [
    'vue/dist/vue.global.prod.js',
    'dayjs/dayjs.min.js',
    ...DAYJS_PLUGINS.map((name) => `dayjs/plugin/${name}.js`),
    'ant-design-vue/dist/antd.css',
  ]),
  labels: [
    kept('current-step', 'read', '.ant-steps-item-active .ant-steps-item-title'),
    ['tab-Overdue', 'click', tab('Overdue'), `${tab('Overdue')} [role=tab]`, tab('Overdue')],
    ...['Unpaid', 'Settled'].map((name) => [
      `close-${name}`,
      'click',
      `${tab(name)} .ant-tabs-close-x`,
      `${tab(name)} button`,
    ]),
    ['add-tab', 'click', '.ant-tabs-new-tab', '.ant-tabs-nav-list > .ant-tabs-nav-add'],
    kept('number', 'type', '.ant-input-search input'),
    ['search', 'click', '.ant-input-search-icon', '.ant-input-search-button'],
    ['currency', 'click', '.ant-select-selection', '.ant-select-selector', '.ant-select'],
    ...['Start', 'End'].map((end) => kept(`issued-${end}`, 'click', `[placeholder="${end} date"]`)),
    kept('minimum', 'type', '.ant-input-number-input'),
    kept('disputed', 'click', '.ant-switch'),
    kept('apply', 'click', 'button:has-text("Apply")'),
    ['select-all', 'click', 'th input', 'th input', 'th label'],
    ['select-703', 'click', `${row('INV-703')} input`, `${row('INV-703')} input`, `${row('INV-703')} label`],
    kept('sort-amount', 'click', header('Amount')),
    ['filter-service', 'click', '[title="Filter menu"]', '.ant-table-filter-trigger'],
    kept('service-704', 'read', `${row('INV-704')} td:nth-child(3)`),
    kept('amount-702', 'read', `${row('INV-702')} td:nth-child(4)`),
    kept('page-3', 'click', '.ant-pagination-item-3'),
    ['next-page', 'click', '.ant-pagination-next a', '.ant-pagination-next button', '.ant-pagination-next'],
    kept('go-to-page', 'type', '.ant-pagination-options input'),
  ],
};
