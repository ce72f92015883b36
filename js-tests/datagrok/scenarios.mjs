// What Datagrok's names, widgets, views and versions mean for a heal. The pages run the real JS API
// over a stand-in for the Dart client, and their markup tells nothing that the API is to tell.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bundledApi, toolModules } from './tools.mjs';

/** The Dart functions behind the API's getters. `widgets` describes the page's sections, in order. */
function startDart({ version = '1.27.9', view = 'TableView', widgets = [] }) {
  const { DG } = window;
  const darts = widgets.map((widget, index) => ({
    ...widget,
    root: document.getElementsByTagName('section')[index],
  }));
  const wrap = (dart) => (dart.wrapper ??= new DG[dart.is](dart));
  Object.assign(window, {
    grok_GetType: () => 'object',
    grok_GetWrapper: wrap,
    grok_Shell_GetClientBuildInfo: () => ({ version }),
    grok_Get_CurrentView: () => ({
      wrapper: Object.assign(Object.create(DG.View.prototype), { dart: { view } }),
    }),
    grok_View_Get_Type: (dart) => dart.view,
    grok_Widget_GetAll: () => darts.map(wrap),
    grok_Widget_Get_Root: (dart) => dart.root,
    grok_Widget_Get_Type: (dart) => dart.type,
    grok_Widget_Get_Temp: () => ({}),
    grok_Viewer_Root: (dart) => dart.root,
    grok_Viewer_Get_Look: () => ({}),
    grok_Viewer_Get_Tags: () => ({}),
    grok_Viewer_Get_Type: (dart) => dart.type,
    grok_Dialog_GetOpenDialogs: () => darts.filter(({ is }) => is === 'Dialog').map(wrap),
    grok_Dialog_Get_Title: (dart) => dart.title,
  });
}

const api = bundledApi();
const site = (html, dart = {}) => ({
  '/': `<h1>Demography</h1>${html}<script src="/api.js"></script><script>(${startDart})(${JSON.stringify(dart)})</script>`,
  '/api.js': api,
});
const ribbon = (name) =>
  `<div><!--it--><div class="d4-ribbon-item" ${name}>Export</div><div class="d4-ribbon-item" name="div-Print">Print</div></div>`;
const [named, renamed] = [ribbon('id="export" name="div-Export"'), ribbon('id="download" name="div-Export"')];
const exports = ({ page }) => page.locator('#export').click();
const panel = (button) => `<section><p>Rows: all</p>${button}</section>`;
const [OK, OTHER_OK] = [
  '<!--it--><button id="go" name="button-OK">OK</button>',
  '<button name="button-OK">OK</button>',
];
const confirms = ({ page }) => page.locator('#go').click();
const widgets = (is, key, ...values) => ({ widgets: values.map((value) => ({ is, [key]: value })) });
const dialog = (name, title, footer) =>
  `<div class="d4-dialog" name="${name}"><div class="d4-dialog-title">${title}</div>
   <div class="d4-dialog-footer">${footer}<button class="ui-btn" name="button-CANCEL">CANCEL</button></div></div>`;

const library = createRequire(join(toolModules, 'any.js'));

export default [
  {
    title: 'name is the test id, with no config',
    green: { '/': named },
    later: { '/': ribbon('name="div-Export"') },
    heals: 'HIGH',
    test: exports,
    check({ events: [event] }) {
      assert.equal(event.resolvedSelector, '[name="div-Export"]');
      assert.equal(event.tierUsed, 'tier1');
    },
  },
  {
    title: 'two minor versions ahead still heals',
    green: site(named),
    later: site(renamed, { version: '1.29.4' }),
    heals: true,
    test: exports,
    check({ entries: [{ found }] }) {
      const { platformVersion, view } = found[0].fingerprint.page;
      assert.deepEqual([platformVersion, view], ['1.27.9', 'TableView']);
    },
  },
  {
    title: 'three minor versions ahead fails',
    green: site(named),
    later: site(renamed, { version: '1.30.0' }),
    fails: 'platform_version_skew',
    rule: 'platform-version',
    test: exports,
  },
  {
    title: 'a green run on a later release renews the recording',
    green: site(named),
    later: site(named, { version: '1.30.0' }),
    passes: true,
    test: exports,
    check: ({ entries: [{ found }] }) =>
      assert.deepEqual(
        found.map(({ fingerprint }) => fingerprint.page.platformVersion),
        ['1.30.0'],
      ),
  },
  {
    title: 'another view is another page',
    green: site(named),
    later: site(renamed, { view: 'ScriptView' }),
    fails: 'all_tiers_missed',
    rule: 'other-page',
    test: exports,
  },
  {
    title: "a viewer's button does not heal to that of another type of viewer",
    green: site(panel(OK), widgets('Viewer', 'type', 'Scatter plot')),
    later: site(panel(OTHER_OK), widgets('Viewer', 'type', 'Histogram')),
    fails: 'all_tiers_missed',
    rule: 'other-widget',
    test: confirms,
  },
  {
    title: "a widget's button does not heal to that of another type of widget",
    green: site(panel(OK), widgets('DartWidget', 'type', 'Legend')),
    later: site(panel(OTHER_OK), widgets('DartWidget', 'type', 'Filters')),
    fails: 'all_tiers_missed',
    rule: 'other-widget',
    test: confirms,
  },
  {
    title: 'button-OK does not heal to that of a dialog to which the API gives another title',
    green: site(panel(OK), widgets('Dialog', 'title', 'Add Column')),
    later: site(panel(OTHER_OK), widgets('Dialog', 'title', 'Join Tables')),
    fails: 'all_tiers_missed',
    rule: 'other-dialog',
    test: confirms,
  },
  {
    title: 'button-OK does not heal to that of another dialog',
    green: { '/': dialog('dialog-MSA', 'MSA', OK) },
    later: { '/': dialog('dialog-Sequence-Space', 'Sequence Space', OTHER_OK) },
    fails: 'all_tiers_missed',
    rule: 'other-dialog',
    test: ({ page }) => page.locator('[name="dialog-MSA"] [name="button-OK"]').click(),
  },
  {
    title: 'button-OK heals in its own dialog while another is open',
    green: { '/': dialog('dialog-MSA', 'MSA', OK) },
    later: { '/': dialog('dialog-Join', 'Join Tables', OTHER_OK) + dialog('dialog-', 'MSA', OK) },
    heals: true,
    test: ({ page }) => page.locator('[name="dialog-MSA"] [name="button-OK"]').click(),
  },
  {
    title: 'a step that softStep swallows records nothing, and the steps around it do',
    green: { '/': `<h1>Demography</h1><p id="rows">5850 rows</p><p id="name">demog</p>${named}` },
    passes: true,
    async test({ page, expect }) {
      const { softStep } = library('@datagrok-libraries/test/src/playwright/spec-login');
      await softStep('passes', () => expect(page.locator('h1')).toBeVisible());
      await softStep('fails after its look-ups', async () => {
        await page.locator('#export').click();
        expect(await page.evaluate(() => document.querySelector('#rows').textContent)).toBe('0 rows');
      });
      await softStep('passes too', () => page.evaluate(() => document.querySelector('#name').id));
    },
    check: ({ entries }) =>
      assert.deepEqual(
        entries.map(({ locator }) => locator),
        ['#name', 'h1'],
      ),
  },
];
