// run.mjs starts the playground and sets these variables.
import { launchOptions } from '../../dist/chromium.js';

const { PLAYGROUND_URL = 'http://127.0.0.1:4747', PLAYGROUND_TIMEOUT = 5000 } = process.env;
const timeout = Number(PLAYGROUND_TIMEOUT);

export default {
  fullyParallel: true,
  timeout: 12 * timeout,
  expect: { timeout },
  outputDir: '../../test-results/playground',
  snapshotPathTemplate: '../../test-results/playground/baselines/{arg}{ext}',
  // In a user's project these files are under node_modules, which Playwright does not compile.
  build: { external: ['**/dist/**'] },
  use: { baseURL: PLAYGROUND_URL, actionTimeout: timeout, launchOptions: launchOptions() },
};
