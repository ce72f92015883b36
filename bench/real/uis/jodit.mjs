/** @type {(version: string, build: string) => import('../freeze.mjs').Release} */
const release = (version, build) => ({
  packages: { jodit: version },
  assets: [`jodit/${build}/jodit.min.js`, `jodit/${build}/jodit.min.css`],
  body: '<textarea id="note"><p>Minutes of the meeting</p></textarea>',
  prepare: (page) => page.evaluate(() => void new Jodit('#note', { height: 400 })),
});

const TOOLS =
  'source bold strikethrough italic superscript subscript ul ol indent fontsize brush image link left eraser fullsize print';

/** @type {(tool: string) => import('../freeze.mjs').Label} */
function toolLabel(tool) {
  const wrapper = `.jodit-toolbar__box .jodit-toolbar-button_${tool}`;
  return [tool, 'click', `.jodit_toolbar > .jodit_toolbar_btn-${tool} > a`, `${wrapper} > button`, wrapper];
}

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'jodit-toolbar',
  license: 'MIT',
  before: release('3.2.65', 'build'),
  after: release('4.2.47', 'es2021'),
  labels: [
    ...TOOLS.split(' ').map(toolLabel),
    ['editor', 'type', '.jodit_wysiwyg', '.jodit-wysiwyg'],
    ['characters', 'read', 'span:text("Chars:")', 'span:text("Chars:")'],
    ['words', 'read', 'span:text("Words:")', 'span:text("Words:")'],
    ['resize', 'click', '.jodit_editor_resize', '.jodit-editor__resize'],
  ],
};
