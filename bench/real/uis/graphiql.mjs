/** @type {(version: string, docsButton: string) => import('../freeze.mjs').Release} */
const release = (version, docsButton) => ({
  packages: { graphiql: version, react: '17.0.2', 'react-dom': '17.0.2' },
  assets: [
    'react/umd/react.production.min.js',
    'react-dom/umd/react-dom.production.min.js',
    'graphiql/graphiql.min.js',
    'graphiql/graphiql.min.css',
  ],
  body: '<div id="app" style="height:760px"></div>',
  async prepare(page) {
    await page.evaluate(() => {
      const field = (name) => ({ name, args: [], type: { kind: 'SCALAR', name: 'String' } });
      const types = [
        { kind: 'OBJECT', name: 'Query', interfaces: [], fields: [field('title'), field('author')] },
        { kind: 'SCALAR', name: 'String' },
      ];
      const fetcher = async () => ({
        data: { __schema: { queryType: { name: 'Query' }, types, directives: [] } },
      });
      const props = { fetcher, defaultQuery: '{ title }', headerEditorEnabled: true };
      ReactDOM.render(React.createElement(GraphiQL, props), document.querySelector('#app'));
    });
    await page.click(docsButton);
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'graphiql-explorer',
  license: 'MIT',
  before: release('1.4.7', '.docExplorerShow'),
  after: release('3.8.3', '[aria-label="Show Documentation Explorer"]'),
  labels: [
    ['execute', 'click', '.execute-button', '.graphiql-execute-button'],
    ...['Prettify', 'Merge', 'Copy'].map((verb) => [
      verb,
      'click',
      `[title^=${verb}]`,
      `[aria-label^=${verb}]`,
    ]),
    ['history', 'click', '[title="Show History"]', '[aria-label="Show History"]'],
    ['logo', 'read', '.topBar .title', '.graphiql-logo'],
    ['toolbar', 'read', '.toolbar', '.graphiql-toolbar'],
    [
      'query-editor',
      'click',
      '.query-editor > .CodeMirror',
      '.graphiql-query-editor .CodeMirror',
      '.graphiql-query-editor .graphiql-editor',
    ],
    ['variables-tab', 'click', 'div:text-is("Query Variables")', 'button:text-is("Variables")'],
    ['headers-tab', 'click', 'div:text-is("Request Headers")', 'button:text-is("Headers")'],
    ['result', 'read', '.result-window', '.result-window'],
    ['docs', 'read', '.doc-explorer', '.graphiql-doc-explorer'],
    ['docs-title', 'read', '.doc-explorer-title', '.graphiql-doc-explorer-title'],
    ['docs-close', 'click', '.docExplorerHide', '[aria-label="Hide Documentation Explorer"]'],
    ['docs-search', 'type', '.search-box input', '.graphiql-doc-explorer-search input'],
    ['docs-description', 'read', '.doc-type-description p', '.graphiql-markdown-description p'],
    ['root-types', 'read', '.doc-category-title', 'div:text-is("Root Types")'],
    ['root-keyword', 'read', '.doc-category-item .keyword', '.graphiql-doc-explorer-root-type'],
    ['query-type', 'click', 'a.type-name', 'a:text-is("Query")'],
  ],
};
