// A suite and its app, each written once: `«old|new»` marks what a release changes, and what its repair must.
import { startApp, Suite } from './suite.mjs';

const MARK = /«([^|»]*)\|([^»]*)»/g;
const side = (texts, group) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text.replace(MARK, group)]));

export const PATIENCE = { PATIENCE_MS: '2000' };

/** Records the tests but for those called "unrecorded", releases, and runs the same tests, `run --write` and `review`. */
export async function upgrade(pages, files) {
  const app = await startApp(side(pages, '$1'));
  const suite = Suite.create(app, side(files, '$1'));
  const recorded = ['--grep-invert', 'unrecorded'];
  const red = await suite.failures(recorded);
  if (red.length > 0) throw new Error(`these fail before the release: ${red.join(', ')}`);
  suite.commit();
  app.pages = side(pages, '$2');
  const run = await suite.playwright(recorded, { ...suite.env, ...PATIENCE, SELF_HEAL: 'frozen' });
  const { status, stderr, json: result } = await suite.command(['run', '--write', '--json'], PATIENCE);
  if (status !== 0) throw new Error(stderr);
  await suite.json(['review', '--accept-all']);
  return { app, suite, run, result, progress: stderr, expected: side(files, '$2') };
}
