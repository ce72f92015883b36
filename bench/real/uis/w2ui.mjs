import { kept } from '../labels.mjs';

// Release 1 calls a label `caption` and release 2 calls it `text`.
const titled = (/** @type {string} */ text) => ({ text, caption: text });
const widgets = {
  sidebar: {
    name: 'menu',
    nodes: [
      {
        id: 'trade',
        text: 'Trade',
        group: true,
        expanded: true,
        nodes: ['Orders', 'Invoices', 'Depots'].map((text) => ({ id: text.toLowerCase(), text })),
      },
    ],
  },
  tabs: {
    name: 'views',
    active: 'open',
    tabs: ['Open', 'Shipped', 'Archive'].map((text) => ({
      id: text.toLowerCase(),
      ...titled(text),
      closable: text === 'Archive',
    })),
  },
  grid: {
    name: 'orders',
    show: {
      toolbar: true,
      footer: true,
      selectColumn: true,
      toolbarAdd: true,
      toolbarEdit: true,
      toolbarDelete: true,
      toolbarSave: true,
    },
    columns: ['Item', 'Depot', 'Sacks'].map((text) => ({
      field: text.toLowerCase(),
      ...titled(text),
      size: '33%',
      sortable: true,
    })),
    searches: ['Item', 'Depot'].map((label) => ({
      field: label.toLowerCase(),
      label,
      caption: label,
      type: 'text',
    })),
    records: ['Barley', 'Cocoa', 'Flax', 'Olives'].map((item, n) => ({
      recid: n + 1,
      item,
      depot: ['Riga', 'Quito', 'Dakar', 'Riga'][n],
      sacks: 15 * (n + 1),
    })),
  },
};

/** @type {(version: string, bundle: string) => import('../freeze.mjs').Release} */
const release = (version, bundle) => ({
  packages: { w2ui: version, jquery: '2.2.4' },
  assets: ['jquery/dist/jquery.js', `w2ui/${bundle}.css`, `w2ui/${bundle}.js`],
  body: `<div id="sidebar" style="float: left; width: 200px; height: 600px"></div>
    <div style="margin-left: 210px"><div id="tabs"></div><div id="grid" style="height: 560px"></div></div>`,
  prepare: (page) =>
    page.evaluate((all) => {
      for (const [kind, options] of Object.entries(all)) $(`#${kind}`)[`w2${kind}`](options);
    }, widgets),
});

const tool = (/** @type {string} */ name) => `#tb_orders_toolbar_item_w2ui-${name}`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'w2ui-orders',
  license: 'MIT',
  before: release('1.4.3', 'w2ui-1.4.3'),
  after: release('2.0.0', 'w2ui-2.0'),
  labels: [
    ...['invoices', 'depots'].map((name) => kept(`menu-${name}`, 'click', `#node_${name}`)),
    ...['open', 'shipped'].map((name) => [
      `tab-${name}`,
      'click',
      `#tabs_views_tab_${name} .w2ui-tab`,
      `#tabs_views_tab_${name}`,
    ]),
    kept('close-archive', 'click', '.w2ui-tab-close'),
    ...['reload', 'add', 'edit', 'delete', 'save'].map((name) => [
      name,
      'click',
      `${tool(name)} .w2ui-button`,
      tool(name),
    ]),
    ['columns', 'click', '[title="Show/hide columns"]', null],
    kept('search', 'type', '#grid_orders_search_all'),
    kept('search-field', 'click', '.w2ui-search-down'),
    ['advanced-search', 'click', '[title="Open Search Fields"]', '.w2ui-search-drop'],
    kept('select-all', 'click', '#grid_orders_check_all'),
    kept('select-cocoa', 'click', '#grid_orders_cell_1_select input'),
    kept('sort-depot', 'click', '.w2ui-head[col="1"]'),
    kept('item-flax', 'read', '#grid_orders_rec_3 [col="0"]'),
    kept('depot-olives', 'read', '#grid_orders_rec_4 [col="1"]'),
    kept('sacks-barley', 'read', '#grid_orders_rec_1 [col="2"]'),
    kept('range', 'read', '.w2ui-footer-right'),
  ],
};
