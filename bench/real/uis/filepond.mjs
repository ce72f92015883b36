import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { filepond: version },
  assets: ['filepond/dist/filepond.css', 'filepond/dist/filepond.js'],
  body: '<input type="file" id="papers" name="papers" multiple>',
  prepare: async (page) => {
    await page.evaluate(async () => {
      const process = (_field, file, _metadata, done, fail) => {
        setTimeout(() => (file.name === 'customs.pdf' ? fail('Refused') : done(file.name)), 50);
        return { abort() {} };
      };
      const pond = FilePond.create(document.querySelector('#papers'), {
        instantUpload: false,
        server: { process },
      });
      const ids = [];
      for (const [n, name] of ['invoice.pdf', 'customs.pdf', 'prices.csv', 'depots.txt'].entries()) {
        const item = await pond.addFile(new File(['x'.repeat(3000 * (n + 1))], name));
        ids.push(item.id);
      }
      for (const id of ids.slice(0, 2)) pond.processFile(id).catch(() => {});
    });
    await page.waitForTimeout(4000); // The rows animate after an upload ends.
  },
});

/** @type {(file: string, action: string, name: string) => import('../freeze.mjs').Label} */
const part = (file, action, name) =>
  kept(`${file}-${name}`, action, `.filepond--item:has-text("${file}") .filepond--${name}`);

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'filepond-upload',
  license: 'MIT',
  before: release('1.8.8'),
  after: release('4.32.12'),
  labels: [
    ['browse', 'click', '.filepond--label-action', '.filepond--label-action', '.filepond--drop-label label'],
    kept('prompt', 'read', '.filepond--drop-label label'),
    kept('list', 'read', '.filepond--list'),
    ...['invoice', 'prices'].map((file) => part(file, 'read', 'file-info-main')),
    ...['customs', 'depots'].map((file) => part(file, 'read', 'file-info-sub')),
    ...['invoice', 'customs'].map((file) => part(file, 'read', 'file-status-main')),
    part('customs', 'read', 'file-status-sub'),
    ...['customs', 'prices', 'depots'].map((file) => part(file, 'click', 'action-remove-item')),
    ...['prices', 'depots'].map((file) => part(file, 'click', 'action-process-item')),
    part('customs', 'click', 'action-retry-item-processing'),
    part('invoice', 'click', 'action-revert-item-processing'),
    kept('prices', 'read', '.filepond--item:has-text("prices")'),
  ],
};
