/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { summernote: version, jquery: '3.7.1' },
  assets: [
    'jquery/dist/jquery.min.js',
    'summernote/dist/summernote-lite.js',
    'summernote/dist/summernote-lite.css',
  ],
  body: '<div id="note"><p>Minutes of the meeting</p></div>',
  async prepare(page) {
    await page.evaluate(() => void $('#note').summernote({ height: 300 }));
    await page.click('.note-toolbar button:has(.note-icon-link)');
  },
});

/** @type {(id: string, action: string, selector: string) => import('../freeze.mjs').Label} */
const kept = (id, action, selector) => [id, action, selector, selector];
const TOOLS =
  'Style|Bold|Underline|Remove Font|Font Family|Unordered|Ordered|Paragraph|Table|Picture|Code View';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'summernote-link',
  license: 'MIT',
  before: release('0.8.12'),
  after: release('0.9.1'),
  labels: [
    ...TOOLS.split('|').map((tool) => kept(tool, 'click', `.note-toolbar button[aria-label^="${tool}"]`)),
    kept('editor', 'type', '.note-editable'),
    kept('resize', 'click', '.note-resizebar'),
    kept('dialog-title', 'read', '.link-dialog .note-modal-title'),
    kept('dialog-close', 'click', '.link-dialog .close'),
    kept('link-text', 'type', '.note-link-text'),
    kept('link-url', 'type', '.note-link-url'),
    kept('new-window', 'click', '.link-dialog [type=checkbox]'),
    kept('insert', 'read', '.link-dialog .note-link-btn'),
  ],
};
