import { kept } from '../labels.mjs';

const buttonList = [
  ['undo', 'redo'],
  ['font', 'fontSize'],
  ['bold', 'underline', 'italic', 'strike'],
  ['outdent', 'indent', 'align'],
  ['table', 'link', 'image'],
  ['fullScreen', 'codeView'],
];

/** @type {(version: string, style: string) => import('../freeze.mjs').Release} */
const release = (version, style) => ({
  packages: { suneditor: version },
  assets: [`suneditor/dist/${style}`, 'suneditor/dist/suneditor.min.js'],
  body: '<textarea id="note"><p>The ferry to Tallinn leaves at noon.</p></textarea>',
  async prepare(page) {
    await page.evaluate(
      (options) => {
        const { plugins } = SUNEDITOR; // Version 3 loads none unless asked.
        SUNEDITOR.create(document.querySelector('#note'), { ...options, ...(plugins && { plugins }) });
      },
      { buttonList, width: '1100px', height: '300px' },
    );
    await page.click('button[data-command=link]');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'suneditor-link',
  license: 'MIT',
  before: release('2.47.12', 'css/suneditor.min.css'),
  after: release('3.1.4', 'suneditor.min.css'),
  labels: [
    ...['undo', 'redo', 'font', 'bold', 'italic', 'indent', 'align', 'table', 'link', 'codeView'].map(
      (command) => kept(command, 'click', `.se-btn-tray button[data-command=${command}]:visible`),
    ),
    // The button became a field with an arrow beside it, and the arrow opens the list.
    [
      'font-size',
      'click',
      '.se-btn-tool-size',
      'button[data-command=fontSize]',
      'div[data-command=fontSize]',
    ],
    kept('content', 'type', '.se-wrapper-wysiwyg'),
    kept('paragraph', 'read', '.se-wrapper-wysiwyg p'),
    kept('dialog-title', 'read', '.se-modal-title:visible'),
    kept('close', 'click', '[data-command=close]:visible'),
    kept('url', 'type', '.se-input-url:visible'),
    kept('bookmark', 'click', '._se_bookmark_button:visible'),
    ['link-text', 'type', '._se_anchor_text:visible', '._se_display_text:visible'],
    kept('new-window', 'click', '._se_anchor_check:visible'),
    kept('download', 'click', '._se_anchor_download:visible'),
    kept('submit', 'click', '[type=submit]:visible'),
  ],
};
