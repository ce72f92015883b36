import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PAGE_URL } from '../../browser.mjs';
import { kept } from '../labels.mjs';
import { fetchPackage } from '../packages.mjs';

const THEME = '@verdaccio/ui-theme';
const published = ['barley', 'cocoa', 'flax'].map((item, n) => ({
  name: `${item}-prices`,
  version: `${n + 1}.4.0`,
  description: `Daily prices of ${item}`,
  license: 'MIT',
  keywords: [item, 'trade'],
  author: { name: `${['Riga', 'Quito', 'Dakar'][n]} depot` },
  time: `2024-03-1${n}T09:00:00Z`,
  homepage: `https://example.com/${item}`,
  bugs: { url: `https://example.com/${item}/bugs` },
  dist: { unpackedSize: 4000 * (n + 1), tarball: `https://example.com/${item}.tgz` },
}));
const options = {
  base: PAGE_URL,
  basename: '/',
  login: true,
  language: 'en-US',
  primaryColor: '#4b5e40',
  version: '5.0.0',
  pkgManagers: ['npm'],
  flags: {},
};
const row = (/** @type {string} */ item) => `.package:has-text("${item}-prices")`;

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { [THEME]: version },
  body: '<div id="root"></div>',
  prepare: async (page) => {
    const folder = join(fetchPackage(THEME, version), 'static');
    await page.route('**/-/static/**', (route) => {
      const file = basename(route.request().url());
      return /\.(js|css)$/.test(file) ? route.fulfill({ path: join(folder, file) }) : route.abort();
    });
    await page.route('**/packages', (route) => route.fulfill({ json: published }));
    await page.evaluate((globals) => void Object.assign(window, globals), {
      __VERDACCIO_BASENAME_UI_OPTIONS: options,
      VERDACCIO_API_URL: `${PAGE_URL}-/verdaccio/`,
      VERDACCIO_VERSION: options.version,
    });
    const files = readdirSync(folder);
    const sheet = files.find((file) => /^main.*css$/.test(file));
    if (sheet) await page.addStyleTag({ url: `/-/static/${sheet}` });
    for (const part of ['runtime', 'vendors', 'main']) {
      await page.addScriptTag({
        url: `/-/static/${files.find((file) => file.startsWith(part) && file.endsWith('.js'))}`,
      });
    }
    await page.getByText('cocoa-prices').waitFor();
  },
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'verdaccio-packages',
  license: 'MIT',
  before: release('1.15.1'),
  after: release('8.0.0-next-8.1'),
  labels: [
    kept('home', 'click', 'header a[href="/"]'),
    kept('search', 'type', 'input[placeholder="Search Packages"]'),
    ['documentation', 'click', 'header a button', null],
    kept('registry-info', 'click', '#header--button-registryInfo'),
    kept('dark-mode', 'click', '#header--button-registryInfo + button'),
    kept('login', 'click', 'button:has-text("Login")'),
    ...['barley', 'flax'].map((item) => kept(`open-${item}`, 'click', `a:has-text("${item}-prices")`)),
    ...[
      ['barley', 'Homepage'],
      ['cocoa', 'Homepage'],
      ['cocoa', 'Bugs'],
      ['barley', 'Download'],
      ['flax', 'Download'],
    ].map(([item, name]) => {
      const button = `button[aria-label^="${name}"]`;
      return [...kept(`${name}-${item}`, 'click', `${row(item)} ${button}`), `${row(item)} a:has(${button})`];
    }),
    kept('description-cocoa', 'read', 'span:text-is("Daily prices of cocoa")'),
    kept('keyword-flax', 'read', 'span:text-is("flax")'),
    kept('keyword-trade-cocoa', 'read', `${row('cocoa')} span:text-is("trade")`),
    kept('author-barley', 'read', ':text-is("Riga depot")'),
    kept('version-cocoa', 'read', 'span:text-is("v2.4.0")'),
    kept('published-flax', 'read', `${row('flax')} span:text("Published")`),
    kept('size-barley', 'read', `${row('barley')} span:text("kB")`),
    kept('license-flax', 'read', `${row('flax')} span:text-is("MIT")`),
  ],
};
