import { kept } from '../labels.mjs';

/** @type {(version: string, script: string) => import('../freeze.mjs').Release} */
const release = (version, script) => ({
  packages: { trix: version },
  assets: ['trix/dist/trix.css', `trix/dist/${script}`],
  body: `<input id="memo" type="hidden" value="<div>The Riga depot opens on <strong>Monday</strong>.</div>">
    <trix-editor input="memo" style="min-height:240px"></trix-editor>`,
  async prepare(page) {
    await page.click('trix-editor');
    await page.click('button[title=Link]');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'trix-link',
  license: 'MIT',
  before: release('0.9.10', 'trix.js'),
  after: release('2.1.19', 'trix.umd.min.js'),
  labels: [
    ...[
      'Bold',
      'Italic',
      'Strikethrough',
      'Link',
      'Heading',
      'Quote',
      'Code',
      'Bullets',
      'Numbers',
      'Decrease Level',
      'Increase Level',
      'Undo',
      'Redo',
    ].map((title) => kept(title, 'click', `button[title="${title}"]`)),
    kept('url', 'type', '[name=href]'),
    kept('set-link', 'click', '[value=Link]'),
    kept('unlink', 'click', '[value=Unlink]'),
    kept('editor', 'type', 'trix-editor'),
    kept('bold-word', 'read', 'trix-editor strong'),
  ],
};
