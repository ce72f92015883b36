// A stand-in for a Datagrok server, on loopback: as much as `grok test` and the test library ask of one.
import { readFileSync } from 'node:fs';
import { serveJson } from '../support/loopback.mjs';

const BUNDLE = '/api/packages/published/files/Shop/0.0.1/dist/package-test.js';

/** The page's `grok` and `DG`. Calling a package's `test` loads its bundle, as the platform does. */
function startClient(bundle) {
  const nothing = () => {};
  class DataFrame {
    static fromColumns = nothing;
    static fromCsv = () => new DataFrame();
    static fromObjects = (rows) => Object.assign(new DataFrame(), { rows });
    columns = { add: nothing, setOrder: nothing };
    getCol = () => ({});
    col = nothing;
    changeColumnType = nothing;
    toCsv = () =>
      ['category,name,success', ...this.rows.map((it) => [it.category, it.name, it.success])].join('\n');
  }
  const dialogs = () => [...document.querySelectorAll('.d4-dialog')];
  const inputs = ['category', 'test', 'skipToCategory', 'skipToTest', 'returnOnFail'].map((name) => ({
    name,
  }));
  const func = { inputs, package: { id: 'shop', name: 'Shop' } };
  window.DG = {
    DataFrame,
    Test: {},
    TYPE: {},
    COLUMN_TYPE: {},
    Column: { fromStrings: nothing, fromList: nothing },
    Balloon: { closeAll: nothing },
    Func: { find: () => [func] },
    Logger: { translateStackTrace: async (stack) => stack },
    Widget: { getAll: () => [] },
    Dialog: {
      getOpenDialogs: () => dialogs().map((root) => ({ root, title: root.firstElementChild.textContent })),
    },
  };
  window.grok = {
    shell: {
      v: { type: 'TableView' },
      build: { client: { version: '1.27.9' } },
      clearLastError: nothing,
      closeAll: () => dialogs().forEach((dialog) => dialog.remove()),
      reportTest: (_, result) => fetch('/api/log/tests', { method: 'POST', body: JSON.stringify(result) }),
    },
    dapi: { functions: { filter: () => ({ list: async () => [] }) } },
    functions: {
      getCurrentCall: () => ({ func }),
      async call(_, parameters) {
        await new Promise((onload) =>
          document.head.append(Object.assign(document.createElement('script'), { src: bundle, onload })),
        );
        return window.shop_test.test(parameters);
      },
    },
  };
}

/** Serves `platform.body` as the application and the package's built tests, and keeps what they report. */
export async function servePlatform(project) {
  const platform = { body: '', reports: [] };
  const server = await serveJson(({ url: { pathname }, body }) => {
    const as = (type, text) => ({ headers: { 'content-type': type }, body: text });
    if (pathname === '/api/users/login/dev') return { body: { isSuccess: true, token: 'stand-in' } };
    if (pathname === '/api/admin/plugins/admin/settings')
      return { body: { settings: { webRoot: server.url } } };
    if (pathname === '/api/log/tests') return { body: platform.reports.push(body) };
    if (pathname === BUNDLE)
      return as('text/javascript', readFileSync(project.path('dist/package-test.js'), 'utf8'));
    if (pathname !== '/') return as('text/html', '');
    const client = `<script>(${startClient})('${BUNDLE}')</script>`;
    return as(
      'text/html',
      `<!doctype html><html lang="en"><title>Datagrok</title>${client}<body>${platform.body}`,
    );
  });
  return Object.assign(platform, server);
}
