import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { uppy: version },
  assets: ['uppy/dist/uppy.min.css', 'uppy/dist/uppy.min.js'],
  body: '<div id="upload"></div>',
  prepare: (page) =>
    page.evaluate(() => {
      const uppy = new (Uppy.Uppy ?? Uppy.Core)();
      const metaFields = [{ id: 'name', name: 'Name' }];
      uppy.use(Uppy.Dashboard, { target: '#upload', inline: true, width: 1000, metaFields });
      for (const [n, name] of ['invoice.pdf', 'prices.csv', 'depots.txt', 'photos.zip'].entries()) {
        uppy.addFile({ name, data: new Blob(['x'.repeat(2048 * (n + 1))]) });
      }
    }),
});

/** @type {(file: string, action: string, before: string, after?: string) => import('../freeze.mjs').Label} */
const part = (file, action, before, after = before) => [
  `${file}-${before}`,
  action,
  `.uppy-DashboardItem:has-text("${file}") .uppy-DashboardItem-${before}`,
  `.uppy-Dashboard-Item:has-text("${file}") .uppy-Dashboard-Item-${after}`,
];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'uppy-dashboard',
  license: 'MIT',
  before: release('1.0.0'),
  after: release('3.27.4'),
  labels: [
    kept('cancel', 'click', '.uppy-DashboardContent-back'),
    kept('title', 'read', '.uppy-DashboardContent-title'),
    kept('add-more', 'click', '.uppy-DashboardContent-addMore'),
    kept('upload', 'click', '.uppy-StatusBar-actionBtn--upload'),
    kept('files', 'read', '.uppy-Dashboard-files'),
    ...['invoice', 'prices', 'photos'].flatMap((file) => [
      part(file, 'read', 'name'),
      part(file, 'read', 'statusSize'),
      part(file, 'click', 'edit', 'action--edit'),
      part(file, 'click', 'remove', 'action--remove'),
    ]),
    part('depots', 'click', 'remove', 'action--remove'),
    ['depots', 'read', '.uppy-DashboardItem:has-text("depots")', '.uppy-Dashboard-Item:has-text("depots")'],
  ],
};
