import { kept } from '../labels.mjs';

const parcel = {
  type: 'object',
  required: ['city'],
  properties: {
    city: { type: 'string', description: 'Where the parcel goes' },
    grams: { type: 'integer', description: 'Weight with the box' },
  },
};
const spec = {
  swagger: '2.0',
  info: {
    title: 'Parcel API',
    version: '1.4',
    description: 'Books and tracks parcels.',
    license: { name: 'MIT', url: 'http://localhost/licence' },
  },
  host: 'localhost',
  produces: ['application/json'],
  tags: [{ name: 'Parcels' }, { name: 'Depots' }],
  paths: {
    '/parcels': {
      post: {
        tags: ['Parcels'],
        summary: 'Book a parcel',
        operationId: 'book',
        parameters: [{ in: 'body', name: 'parcel', schema: parcel }],
        responses: { 201: { description: 'Booked', schema: parcel }, 400: { description: 'Too heavy' } },
      },
    },
    '/depots': {
      get: {
        tags: ['Depots'],
        summary: 'List depots',
        operationId: 'depots',
        parameters: [{ in: 'query', name: 'country', type: 'string', description: 'Two letters' }],
        responses: { 200: { description: 'The depots' }, 404: { description: 'No such country' } },
      },
    },
  },
};

/** @type {(version: string, script: string) => import('../freeze.mjs').Release} */
const release = (version, script) => ({
  packages: { redoc: version },
  assets: [`redoc/${script}`],
  body: '<redoc></redoc>',
  async prepare(page) {
    await page.evaluate((api) => void Redoc.init(api, {}, document.querySelector('redoc')), spec);
    await page.waitForSelector('h2:has-text("List depots")');
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'redoc-reference',
  license: 'MIT',
  before: release('1.22.3', 'dist/redoc.min.js'),
  after: release('2.1.5', 'bundles/redoc.standalone.js'),
  labels: [
    ['search', 'type', 'redoc-search input', '.search-input'],
    ...['Parcels', 'Depots'].map((tag) => [
      `menu-${tag}`,
      'click',
      `.menu-item-depth-1 > label:has-text("${tag}")`,
      `[data-item-id="tag/${tag}"] > label`,
      `[data-item-id="tag/${tag}"]`,
    ]),
    kept('title', 'read', 'h1:has-text("Parcel API")'),
    ['version', 'read', '.api-info-version', 'h1 > span'],
    kept('download', 'click', 'a:text-is("Download")'),
    kept('licence', 'click', 'a:text-is("MIT")'),
    kept('description', 'read', 'p:text("Books and tracks")'),
    kept('operation', 'read', 'h2:has-text("List depots")'),
    ['field-name', 'read', '.param-name-content:text("city"):visible', '[title=city] .property-name'],
    ['field-required', 'read', '.param-required:visible', '[title=city] > div'],
    kept('field-type', 'read', 'span:text-is("integer"):visible'),
    kept('field-description', 'read', 'p:text("Weight with the box"):visible'),
    ['parameter', 'read', '.param-name-wrap:text("country")', '[title=country] .property-name'],
    ['response-201', 'click', '.zippy-title:has-text("201")', 'button:has-text("201")'],
    ['response-404', 'read', '.zippy-title:has-text("404")', 'button:has-text("404")'],
    ['endpoint', 'click', '.operation-endpoint:has(.post)', 'button:has(.http-verb.post)'],
    ['path', 'read', '.operation-api-url-path:text("/depots")', '.http-verb.get + span'],
    ['sample-tab', 'click', 'li.tab-success', '[role=tab]:text("201")'],
    ['request-sample', 'read', 'request-samples .redoc-json', 'h3:text("Request samples") + div .redoc-json'],
    ['credit', 'click', '.powered-by-badge a', 'a:text("API docs by")'],
  ],
};
