import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'bpmn-js': version },
  assets: [
    'assets/diagram-js.css',
    'assets/bpmn-font/css/bpmn-embedded.css',
    'bpmn-modeler.production.min.js',
  ].map((path) => `bpmn-js/dist/${path}`),
  body: '<div id="process" style="height: 760px"></div>',
  prepare: async (page) => {
    await page.evaluate(async () => {
      const modeler = new BpmnJS({ container: '#process' });
      await new Promise((resolve) => {
        modeler.on('import.done', resolve);
        modeler.createDiagram();
      });
      const modeling = modeler.get('modeling');
      let last = modeler.get('elementRegistry').get('StartEvent_1');
      for (const [n, name] of ['Check order', 'Pack crates', 'Send invoice'].entries()) {
        last = modeling.appendShape(last, { type: 'bpmn:Task' }, { x: 330 + n * 190, y: 120 });
        modeling.updateProperties(last, { name });
      }
      modeler.get('selection').select(last);
    });
    await page.locator('.djs-context-pad [data-action=replace]').click();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'bpmn-modeler',
  license: 'LicenseRef-bpmn.io',
  before: release('3.5.0'),
  after: release('17.11.1'),
  labels: [
    ...[
      'lasso-tool',
      'global-connect-tool',
      'create.start-event',
      'create.end-event',
      'create.task',
      'create.data-store',
      'create.participant-expanded',
      'append.end-event',
      'append.append-task',
      'append.text-annotation',
      'replace',
      'delete',
      'connect',
    ].map((action) => kept(action, 'click', `[data-action="${action}"]`)),
    ...[
      'toggle-sequential-mi',
      'toggle-loop',
      'replace-with-send-task',
      'replace-with-user-task',
      'replace-with-service-task',
      'replace-with-collapsed-subprocess',
    ].map((id) => kept(id, 'click', `[data-id=${id}]`)),
    kept('start-event', 'click', '[data-element-id=StartEvent_1]'),
    kept('task-pack', 'click', '.djs-shape:has-text("Pack crates")'),
    kept('name-check', 'read', '.djs-label:has-text("Check order")'),
  ],
};
