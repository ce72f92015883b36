import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { grapesjs: version, 'font-awesome': '4.7.0' },
  assets: ['grapesjs/dist/css/grapes.min.css', 'grapesjs/dist/grapes.min.js'],
  body: '<div id="editor"></div>',
  prepare: async (page) => {
    await page.evaluate(() => {
      window.editor = grapesjs.init({
        container: '#editor',
        height: '780px',
        storageManager: { type: null, autoload: false, autosave: false },
        telemetry: false,
        cssIcons: '/font-awesome/css/font-awesome.css',
        components:
          '<h1 class="offer seasonal" style="margin-top: 60px">Barley is in</h1><p>Order by Friday.</p>',
        styleManager: {
          sectors: [
            { name: 'Dimension', open: true, buildProps: ['width', 'height', 'margin'] },
            { name: 'Typography', open: true, buildProps: ['font-family', 'font-size', 'color'] },
            { name: 'Decorations', open: false, buildProps: ['background-color'] },
          ],
        },
      });
    });
    await page.frameLocator('.gjs-frame').locator('h1').click();
    await page.evaluate(() => void editor.Panels.getButton('views', 'open-sm').set('active', true));
  },
});

const tag = (/** @type {string} */ name) => `.gjs-clm-tag:has-text("${name}")`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'grapesjs-styles',
  license: 'BSD-3-Clause',
  before: release('0.14.62'),
  after: release('0.22.16'),
  labels: [
    kept('device', 'click', 'select.gjs-devices'),
    ...['Preview', 'View code', 'Settings', 'Open Blocks'].map((title) =>
      kept(title, 'click', `.gjs-pn-btn[title="${title}"]`),
    ),
    ...[
      ['select-parent', 1],
      ['duplicate', 3],
      ['delete', 4],
    ].map(([id, place]) => kept(id, 'click', `.gjs-toolbar-item:nth-child(${place})`)),
    kept('state', 'click', '#gjs-clm-states'),
    kept('add-class', 'click', '#gjs-clm-add-tag'),
    kept('disable-offer', 'click', `${tag('offer')} #gjs-clm-checkbox`),
    kept('remove-seasonal', 'click', `${tag('seasonal')} #gjs-clm-close`),
    ['selector', 'read', '#gjs-clm-sel', '.gjs-clm-sels'],
    ...['typography', 'decorations'].map((name) => [
      name,
      'click',
      `#gjs-sm-${name} .gjs-sm-title`,
      `.gjs-sm-sector__${name} .gjs-sm-sector-title`,
    ]),
    ...['width', 'height', 'margin-top', 'margin-left', 'color'].map((name) =>
      kept(name, 'type', `.gjs-sm-property__${name} input`),
    ),
    kept('width-unit', 'click', '.gjs-sm-property__width select'),
    kept('font-family', 'click', '.gjs-sm-property__font-family select'),
  ],
};
