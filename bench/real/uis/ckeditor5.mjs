import { kept } from '../labels.mjs';

const BUILD = '@ckeditor/ckeditor5-build-decoupled-document';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { [BUILD]: version },
  assets: [`${BUILD}/build/ckeditor.js`],
  body: `<div id="toolbar"></div><div id="document"><h2>Price list</h2><p>Valid until March.</p>
    <table><tr><td>Barley</td><td>12.50</td></tr><tr><td>Cocoa</td><td>48.00</td></tr></table></div>`,
  prepare: async (page) => {
    await page.evaluate(async () => {
      const editor = await DecoupledEditor.create(document.querySelector('#document'));
      document.querySelector('#toolbar').append(editor.ui.view.toolbar.element);
    });
    await page.locator('.ck-heading-dropdown > button').click();
  },
});

const tool = (/** @type {string} */ name) => `button:has(> .ck-tooltip:has-text("${name}"))`;
const tipped = (/** @type {string} */ name) =>
  `button[data-cke-tooltip-text^="${name}"]:not(.ck-splitbutton__arrow)`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'ckeditor5-document',
  license: 'GPL-2.0-or-later',
  before: release('12.4.0'),
  after: release('41.4.2'),
  labels: [
    kept('heading-menu', 'click', '.ck-heading-dropdown > button'),
    ...['paragraph', 'heading2'].map((style) => kept(style, 'click', `.ck-heading_${style}`)),
    ...[
      'Font Size',
      'Font Family',
      'Bold',
      'Italic',
      'Strikethrough',
      'Text alignment',
      'Numbered List',
      'Bulleted List',
      'Link',
      'Block quote',
      'Insert table',
      'Undo',
    ].map((name) => [name, 'click', tool(name), tipped(name)]),
    ['image', 'click', tool('Insert image'), tipped('Upload image')],
    ['highlight', 'click', '.ck-splitbutton__action', null],
    ['highlight-colours', 'click', '.ck-splitbutton__arrow', null],
    kept('document', 'type', '#document'),
    kept('price-cocoa', 'read', 'td:has-text("48.00")'),
  ],
};
