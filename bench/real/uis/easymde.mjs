import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { easymde: version, 'font-awesome': '4.7.0' },
  assets: [
    'font-awesome/css/font-awesome.css',
    'easymde/dist/easymde.min.css',
    'easymde/dist/easymde.min.js',
  ],
  body: '<textarea># Packing list\n\nTwelve crates of figs for Tunis.</textarea>',
  prepare: (page) =>
    page.evaluate(
      () =>
        void new EasyMDE({
          spellChecker: false,
          autoDownloadFontAwesome: false,
          showIcons: ['code', 'table', 'undo', 'redo'],
        }),
    ),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'easymde-notes',
  license: 'MIT',
  before: release('2.0.0'),
  after: release('2.18.0'),
  labels: [
    ...[
      'Bold',
      'Italic',
      'Heading',
      'Code',
      'Quote',
      'Generic List',
      'Numbered List',
      'Create Link',
      'Insert Image',
      'Insert Table',
      'Toggle Preview',
      'Toggle Fullscreen',
      'Markdown Guide',
      'Undo',
      'Redo',
    ].map((title) => kept(title, 'click', `button[title^="${title}"]`)),
    kept('editor', 'click', '.CodeMirror'),
    kept('title', 'read', '.cm-header:text("Packing")'),
    kept('line', 'read', '.CodeMirror-line:has-text("figs")'),
    ...['lines', 'words', 'cursor'].map((name) => kept(name, 'read', `.editor-statusbar .${name}`)),
  ],
};
