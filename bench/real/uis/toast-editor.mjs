import { kept } from '../labels.mjs';

const MODULES = {
  'prosemirror-commands': '1.5.2',
  'prosemirror-history': '1.3.2',
  'prosemirror-inputrules': '1.2.1',
  'prosemirror-keymap': '1.2.2',
  'prosemirror-model': '1.19.3',
  'prosemirror-state': '1.4.3',
  'prosemirror-transform': '1.8.0',
  'prosemirror-view': '1.32.4',
  orderedmap: '2.1.1',
  'rope-sequence': '1.3.4',
  'w3c-keyname': '2.2.8',
};
const imports = Object.fromEntries(
  Object.keys(MODULES).map((name) => [name, `/${name}/${name === 'w3c-keyname' ? '' : 'dist/'}index.js`]),
);
const SHEET = '@toast-ui/editor/dist/toastui-editor.css';
const EDITOR = '<div id="notes"></div>';

/** @param {import('@playwright/test').Page} page */
async function prepare(page) {
  await page.evaluate(async () => {
    const Editor = window.toastui?.Editor ?? (await import('/@toast-ui/editor/dist/esm/index.js')).default;
    new Editor({
      el: document.querySelector('#notes'),
      height: '500px',
      previewStyle: 'tab',
      usageStatistics: false,
      initialValue: '# Harvest\n\nBarley leaves Riga in May.',
    });
  });
  await page.locator('button.tui-link, button.link').click();
}

const before = {
  packages: { '@toast-ui/editor': '2.5.4', codemirror: '5.65.16' },
  assets: ['codemirror/lib/codemirror.css', 'codemirror/lib/codemirror.js', SHEET],
  body: `${EDITOR}<script src="/@toast-ui/editor/dist/toastui-editor.js"></script>`,
  prepare,
};
const after = {
  packages: { '@toast-ui/editor': '3.2.2', ...MODULES },
  assets: [SHEET],
  body: `<script type="importmap">${JSON.stringify({ imports })}</script>${EDITOR}`,
  prepare,
};

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'toast-editor-link',
  license: 'MIT',
  before: before,
  after: after,
  labels: [
    ...['heading', 'bold', 'strike', 'quote', 'outdent', 'table', 'link', 'codeblock'].map((tool) => [
      tool,
      'click',
      `button.tui-${tool}`,
      `button.${tool}`,
    ]),
    ['task', 'click', 'button.tui-task', 'button.task-list'],
    ['numbered-list', 'click', 'button.tui-ol', 'button.ordered-list'],
    ...['Write', 'Preview', 'Markdown', 'WYSIWYG'].map((tab) => [
      tab,
      'click',
      `button:text-is("${tab}")`,
      `.tab-item:text-is("${tab}")`,
    ]),
    ['text', 'click', '.te-md-container .CodeMirror', '.md-mode .ProseMirror', '.toastui-editor.md-mode'],
    [
      'paragraph',
      'read',
      'pre.CodeMirror-line:has-text("Barley")',
      '.md-mode .ProseMirror > div:has-text("Barley")',
    ],
    ['dialog-title', 'read', '.te-popup-add-link .tui-popup-title', null],
    ['dialog-close', 'click', '.te-popup-add-link .tui-popup-close-button', null],
    ['url', 'type', '.te-url-input', '#toastuiLinkUrlInput'],
    ['link-text', 'type', '.te-link-text-input', '#toastuiLinkTextInput'],
    ...['OK', 'Cancel'].map((text) => kept(text, 'click', `button:text-is("${text}"):visible`)),
  ],
};
