import { kept } from '../labels.mjs';

const PAGES = {
  README: `# Depot handbook

How goods come in and go out. Start with [the checklist](checklist.md).

## Receiving

> Weigh every sack before signing.

| Item | Shelf |
|---|---|
| Barley | North 4 |
| Cocoa | South 2 |

## Shipping

\`\`\`bash
depot ship --order 17
\`\`\`

## Returns

Fill in the [return form](https://example.com/returns).
`,
  _sidebar:
    '- Guide\n  - [Handbook](/)\n  - [Checklist](checklist.md)\n- Reference\n  - [Prices](prices.md)\n  - [Depots](depots.md)\n',
  _navbar: '- [Changelog](changelog.md)\n- [Support](support.md)\n',
};

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { docsify: version },
  assets: ['docsify/lib/themes/vue.css'],
  body: '<div id="app"></div>',
  prepare: async (page) => {
    for (const [name, body] of Object.entries(PAGES))
      await page.route(`**/${name}.md`, (route) => route.fulfill({ body }));
    await page.evaluate(() => {
      window.$docsify = {
        name: 'Depot docs',
        repo: 'https://example.com/depot',
        loadSidebar: true,
        loadNavbar: true,
        subMaxLevel: 2,
      };
    });
    await page.addScriptTag({
      content: await page.evaluate(async () => {
        const files = ['docsify.js', 'plugins/search.js'].map(async (file) =>
          (await fetch(`/docsify/lib/${file}`)).text(),
        );
        return (await Promise.all(files)).join(';\n'); // One script, so that the plugin is in before docsify starts.
      }),
    });
    await page.getByText('Weigh every sack').waitFor();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'docsify-guide',
  license: 'MIT',
  before: release('3.7.3'),
  after: release('4.13.1'),
  labels: [
    kept('search', 'type', '.search input'),
    kept('home', 'click', '.app-name-link'),
    kept('sidebar-toggle', 'click', '.sidebar-toggle'),
    kept('source', 'click', '.github-corner'),
    ...['Changelog', 'Support'].map((text) => kept(`top-${text}`, 'click', `nav a:text-is("${text}")`)),
    ...['Handbook', 'Receiving', 'Returns', 'Checklist', 'Depots'].map((text) =>
      kept(`side-${text}`, 'click', `.sidebar-nav a:text-is("${text}")`),
    ),
    kept('title', 'read', 'article h1'),
    kept('shipping-heading', 'read', '#shipping'),
    kept('returns-anchor', 'click', '#returns a'),
    ...['the checklist', 'return form'].map((text) => kept(text, 'click', `article a:text-is("${text}")`)),
    kept('note', 'read', 'blockquote p'),
    kept('shelf-cocoa', 'read', 'td:text-is("South 2")'),
    kept('command', 'read', 'pre code'),
  ],
};
