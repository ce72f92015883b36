// NASA's Open MCT, a mission control application in Vue, across a major release.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../command.mjs';

/** @type {(version: string, paths: string[], cwd: string) => void} */
function unpack(version, paths, cwd) {
  const archive = run(['npm', 'pack', '--silent', `openmct@${version}`], { cwd }).output.trim();
  run(['tar', 'xzf', archive, '--strip-components=1', ...paths.map((path) => `package/${path}`)], { cwd });
  rmSync(join(cwd, archive));
}

/** @returns {import('../workspace.mjs').Release} */
const release = (/** @type {string} */ version) => ({
  version,
  dependencies: { sinon: '17.0.0', uuid: '9.0.1' },
  server(folder, port) {
    if (!existsSync(join(folder, 'index.html'))) unpack(version, ['dist', 'index.html'], folder);
    // The released build looks for its themes and workers beside the page.
    const page = readFileSync(join(folder, 'index.html'), 'utf8').replaceAll('"dist/', '"');
    writeFileSync(join(folder, 'dist/index.html'), page);
    return { command: `python3 -m http.server ${port} --bind 127.0.0.1`, cwd: join(folder, 'dist') };
  },
});

/**
 * The files at the top of `functional`, and the plugins with at most three tests. Left out: `couchdb`,
 * `clearDataAction`, which loads pictures from the internet, and `tooltips`, whose set-up is the slowest.
 */
const FILES = `branding forms menu moveAndLinkObjects notification recentObjects renaming search smoke tree
  plugins/clocks/* plugins/tabs/* plugins/telemetryTable/* plugins/timer/*`.split(/\s+/);

/** @type {import('../stages.mjs').Project} */
export default {
  title: 'Open MCT',
  name: 'openmct',
  port: 18_891,
  old: release('3.2.0'),
  new: release('4.0.0'),
  unpackTests: (target) => unpack('3.2.0', ['e2e'], target),
  config: { testDir: 'e2e/tests', testMatch: FILES.map((name) => `functional/${name}.e2e.spec.js`) },
  leaveOut: '@couchdb|@unstable',
  sample: [
    'Required Field',
    'image file type',
    'Closing notification list',
    'active or inactive',
    'Renders tabbed',
    'Can search for objects',
  ],
  // The later tests are not in the npm package. These are from the project's repository, at v4.0.0.
  key: [
    ['"\ueb09 Folder"', '"Folder"'],
    ['"\ue91b Create \ue907"', '"Create"'],
    ['internal:role=button[name="OK"i]', 'internal:role=button[name="Ok"s]'],
    ['div[role="dialog"]', 'internal:role=dialog[name="Overlay"i]'],
    ['button[title="Edit"]', 'internal:role=button[name="Edit Object"i]'],
    ['[aria-label="End bounds"]', 'internal:label="End bounds"i'],
    [
      'internal:role=button[name="/R/"i]',
      'internal:label="Click to enable regex: enter a string with slashes, like this: /regex_exp/"i',
    ],
    ['button[aria-label="Close"]', 'internal:role=button[name="Close"i]'],
    ['[aria-label="Close"]', 'internal:role=button[name="Close"i]'],
    ['More options', 'More actions'],
    [' tab"i', ' tab"s'],
    ['[aria-label="Search Result"]', 'internal:label="Object Search Result"i'],
  ],
};
