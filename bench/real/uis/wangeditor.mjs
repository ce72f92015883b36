import { kept } from '../labels.mjs';

/** @type {(version: string, folder: string) => import('../freeze.mjs').Release} */
const release = (version, folder) => ({
  packages: { wangeditor: version },
  assets: [`wangeditor/${folder}/wangEditor.min.js`],
  body: '<div id="notice"><p>The canteen closes early on Friday.</p></div>',
  async prepare(page) {
    await page.evaluate(() => void new wangEditor('#notice').create());
    await page.click('.w-e-text');
    await page.click('.w-e-menu:has(.w-e-icon-link)');
  },
});

const TOOLS = [
  'header',
  'bold',
  'font',
  'strikethrough',
  'pencil2',
  'paint-brush',
  'paragraph-left',
  'list2',
  'quotes-left',
  'image',
  'table2',
  'play',
  'undo',
  'redo',
];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'wangeditor-link',
  license: 'MIT',
  before: release('3.1.1', 'release'),
  after: release('4.7.15', 'dist'),
  labels: [
    ...TOOLS.map((icon) => kept(icon, 'click', `.w-e-menu:has(> .w-e-icon-${icon})`)),
    kept('text', 'type', '.w-e-text'),
    kept('paragraph', 'read', '.w-e-text p:has-text("canteen")'),
    kept('link-text', 'type', '[id^=input-text]'),
    kept('link-address', 'type', '[id^=input-link]'),
    kept('insert-link', 'click', '[id^=btn-ok]'),
    kept('close-panel', 'click', '.w-e-panel-close'),
  ],
};
