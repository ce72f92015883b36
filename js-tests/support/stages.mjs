// The collector and the addon by themselves, for tests and benchmarks of a single stage.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

export const { Stages } = createRequire(import.meta.url)('../../native/self-heal.node');

const [collector] = buildSync({
  entryPoints: [fileURLToPath(new URL('../../js/page/collector.ts', import.meta.url))],
  bundle: true,
  globalName: 'collector',
  write: false,
}).outputFiles;

/**
 * Gives the page's snapshot, and leaves `placeOf(element)` in the page.
 * @param {{ evaluate(script: string): Promise<any> }} page
 * @returns {Promise<string>}
 */
export function takeSnapshot(page) {
  return page.evaluate(`(() => {
    ${collector.text}
    const { text, placeOf } = collector.collect(document, { testIdAttributes: ['data-testid'], redactSelectors: [] });
    globalThis.placeOf = placeOf;
    return text;
  })()`);
}
