import { kept } from '../labels.mjs';

const schema = {
  title: 'Order',
  type: 'object',
  properties: {
    reference: { title: 'Reference', type: 'string', description: 'As printed on the invoice' },
    depot: { title: 'Depot', type: 'string', enum: ['Riga', 'Quito', 'Dakar'] },
    urgent: { title: 'Urgent', type: 'boolean', format: 'checkbox' },
    address: { title: 'Address', type: 'object', properties: { city: { title: 'City', type: 'string' } } },
    lines: {
      title: 'Lines',
      type: 'array',
      format: 'table',
      items: {
        title: 'Line',
        type: 'object',
        properties: { item: { title: 'Item', type: 'string' }, sacks: { title: 'Sacks', type: 'integer' } },
      },
    },
  },
};
const startval = {
  reference: 'A-17',
  depot: 'Riga',
  urgent: false,
  address: { city: 'Perth' },
  lines: ['barley', 'cocoa', 'flax'].map((item, n) => ({ item, sacks: n + 2 })),
};

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { '@json-editor/json-editor': version, bootstrap: '4.4.1' },
  assets: ['bootstrap/dist/css/bootstrap.min.css', '@json-editor/json-editor/dist/jsoneditor.js'],
  body: '<div id="order" class="container"></div>',
  prepare: (page) =>
    page.evaluate((options) => void new JSONEditor(document.querySelector('#order'), options), {
      schema,
      startval,
      theme: 'bootstrap4',
    }),
});

const at = (/** @type {string} */ path) => `[data-schemapath="${path}"]`;
/** @type {(path: string, text: string) => string} */
const headerButton = (path, text) => `${at(path)} > :is(h3, span) button:has-text("${text}"):visible`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'json-editor-order',
  license: 'MIT',
  before: release('1.3.5'),
  after: release('2.15.3'),
  labels: [
    kept('title', 'read', 'span:text-is("Order")'),
    ...[
      ['root', 'Collapse'],
      ['root', 'Edit JSON'],
      ['root.address', 'Edit JSON'],
      ['root.address', 'Object Properties'],
      ['root.lines', 'Collapse'],
    ].map(([path, text]) => kept(`${text}-${path}`, 'click', headerButton(path, text))),
    ...['reference', 'address.city', 'lines.0.item', 'lines.2.sacks'].map((path) =>
      kept(path, 'type', `${at(`root.${path}`)} input`),
    ),
    kept('reference-help', 'read', `${at('root.reference')} .form-text`),
    kept('depot', 'click', `${at('root.depot')} select`),
    [...kept('urgent', 'click', `${at('root.urgent')} input`), `${at('root.urgent')} label`],
    kept('column-sacks', 'read', 'th:text-is("Sacks")'),
    ...[
      [0, 'Move down'],
      [1, 'Delete'],
      [2, 'Move up'],
    ].map(([n, text]) =>
      kept(`${text}-${n}`, 'click', `${at(`root.lines.${n}`)} button:has-text("${text}")`),
    ),
    ...['Add Line', 'Delete Last Line', 'Delete All'].map((text) =>
      kept(text, 'click', `button:has-text("${text}")`),
    ),
  ],
};
