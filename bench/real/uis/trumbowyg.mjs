import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { trumbowyg: version, jquery: '3.7.1' },
  assets: ['trumbowyg/dist/ui/trumbowyg.css', 'jquery/dist/jquery.min.js', 'trumbowyg/dist/trumbowyg.js'],
  body: '<textarea id="notes"><p>Nine bales of wool for Leeds.</p></textarea>',
  async prepare(page) {
    await page.evaluate(() => void $('#notes').trumbowyg());
    await page.click('.trumbowyg-editor');
    await page.click('.trumbowyg-link-button');
    await page.click('.trumbowyg-createLink-dropdown-button');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'trumbowyg-link',
  license: 'MIT',
  before: release('2.5.1'),
  after: release('2.28.0'),
  labels: [
    ...[
      'viewHTML',
      'undo',
      'formatting',
      'strong',
      'em',
      'link',
      'insertImage',
      'justifyCenter',
      'orderedList',
      'removeformat',
      'fullscreen',
    ].map((name) => kept(name, 'click', `.trumbowyg-${name}-button`)),
    kept('editor', 'type', '.trumbowyg-editor'),
    kept('paragraph', 'read', '.trumbowyg-editor p'),
    kept('dialog-title', 'read', '.trumbowyg-modal-title'),
    ...['url', 'text', 'title', 'target'].map((name) =>
      kept(name, 'type', `.trumbowyg-modal [name=${name}]`),
    ),
    kept('url-label', 'read', '.trumbowyg-modal span:text-is("URL")'),
    ...['submit', 'reset'].map((name) => kept(name, 'click', `.trumbowyg-modal-${name}`)),
  ],
};
