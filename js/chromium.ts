// Finds the browser for `self-heal eval`, and for the project's own tests, demo and benchmarks.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The headless shell opens a page in half the time. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/** Keep Chromium from calling home, which is slow where there is no network. */
export const QUIET_ARGS: string[] = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** The path in `SELF_HEAL_CHROMIUM`, or else the first Chromium on `PATH`. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return process.env.SELF_HEAL_CHROMIUM || onPath.find((path) => existsSync(path));
}

/** Launch options that both Playwright and Puppeteer take. */
export function launchOptions(): { executablePath: string | undefined; args: string[] } {
  return { executablePath: findChromium(), args: QUIET_ARGS };
}
