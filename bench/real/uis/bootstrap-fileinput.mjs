import { kept } from '../labels.mjs';

const files = ['agenda.txt', 'minutes.txt', 'budget.txt'].map((name, n) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(`Contents of ${name}\n`.repeat(20 + n * 40)),
}));

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'bootstrap-fileinput': version, jquery: '2.2.4', bootstrap: '3.4.1' },
  assets: [
    'bootstrap/dist/css/bootstrap.css',
    'bootstrap-fileinput/css/fileinput.css',
    'jquery/dist/jquery.js',
    'bootstrap/dist/js/bootstrap.js',
    'bootstrap-fileinput/js/plugins/buffer.min.js',
    'bootstrap-fileinput/js/plugins/filetype.min.js',
    'bootstrap-fileinput/js/fileinput.js',
  ],
  body: '<div class="container"><label for="attachments">Attachments</label><input id="attachments" type="file" multiple></div>',
  async prepare(page) {
    await page.evaluate(() => void $('#attachments').fileinput({ uploadUrl: '/upload' }));
    await page.setInputFiles('#attachments', files);
    await page.waitForTimeout(1500); // The previews are read one after another.
  },
});

const file = (/** @type {string} */ name) => `.kv-preview-thumb:has(.file-footer-caption[title^=${name}])`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'bootstrap-fileinput-attachments',
  license: 'BSD-3-Clause',
  before: release('4.3.9'),
  after: release('5.5.4'),
  labels: [
    kept('label', 'read', 'label'),
    kept('close', 'click', '.close.fileinput-remove'),
    ...['agenda', 'minutes', 'budget'].flatMap((name) =>
      ['upload', 'remove', 'zoom'].map((action) =>
        kept(`${action}-${name}`, 'click', `${file(name)} .kv-file-${action}`),
      ),
    ),
    [
      'caption-agenda',
      'read',
      `${file('agenda')} .file-footer-caption`,
      `${file('agenda')} .file-footer-caption`,
      `${file('agenda')} .file-caption-info`,
    ],
    kept('size-budget', 'read', `${file('budget')} samp`),
    kept('status-minutes', 'read', `${file('minutes')} .file-upload-indicator`),
    kept('preview-minutes', 'read', `${file('minutes')} > .kv-file-content > .kv-preview-data`),
    kept('summary', 'read', '.file-caption-name'),
    kept('remove-all', 'click', '.fileinput-remove-button'),
    kept('upload-all', 'click', '.fileinput-upload-button'),
    kept('browse', 'click', '.btn-file'),
    kept('files', 'type', '#attachments'),
  ],
};
