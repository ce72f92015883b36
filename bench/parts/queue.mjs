// How the time to group and plan a queue grows with its length.
import assert from 'node:assert/strict';
import { IMPORT, spec, startApp, Suite } from '../../js-tests/repair/suite.mjs';
import { duration, targets } from '../table.mjs';
import { interleaved, timed } from '../timing.mjs';

const TARGET = 12;
const TESTS_IN_A_FILE = 10;

/** @param {number} number */
const testOf = (number) => spec(`test ${number}`, '/', `await page.locator('#pay-${number}').click();`);

/** A suite with one case, from a real heal. */
async function healedSuite() {
  const app = await startApp({ '/': '<button id="pay-0">Pay now</button>' });
  const suite = Suite.create(app, { '0.spec.js': IMPORT + testOf(0) });
  await suite.record();
  app.pages['/'] = '<button id="pay-now">Pay now</button>';
  assert.deepEqual(await suite.failures(), []);
  app.close();
  return { app, suite };
}

/**
 * Copies the case, each time for a test and a selector of its own, which is the most work.
 * @param {Suite} suite
 * @param {number} size
 */
function grow(suite, size) {
  const [template] = suite.queue();
  const linesInATest = testOf(0).split('\n').length - 1;
  /** @type {Record<string, string>} */
  const files = {};
  for (let number = 0; number < size; number++) {
    const file = `${Math.floor(number / TESTS_IN_A_FILE)}.spec.js`;
    const copy = JSON.parse(
      JSON.stringify(template)
        .replaceAll('0.spec.js', file)
        .replaceAll('#pay-0', `#pay-${number}`)
        .replaceAll('test 0', `test ${number}`),
    );
    if (number > 0) copy.id = number.toString(16).padStart(12, '0');
    copy.writtenAt.line += (number % TESTS_IN_A_FILE) * linesInATest;
    files[file] = (files[file] ?? IMPORT) + testOf(number);
    files[`.self-heal/queue/${copy.id}.json`] = JSON.stringify(copy);
  }
  suite.write(files);
  return () =>
    timed(async () => {
      const { groups } = await suite.json(['run', '--dry-run']);
      assert.equal(groups.filter(({ plan }) => /^prove [^;]+$/.test(plan)).length, size);
    });
}

/** @param {import('../run.mjs').Options} options */
export default async function queue({ quick }) {
  const { app, suite } = await healedSuite();
  const rounds = quick ? 1 : 9;
  const { small, large } = await interleaved(rounds, {
    small: grow(suite.copy(app), 100),
    large: grow(suite.copy(app), 1000),
  });
  return [
    targets('Grouping and planning the queue', [
      {
        measure: '`run --dry-run` on 1,000 cases against 100',
        result: `${(large / small).toFixed(1)}x`,
        from: `${duration(large)} and ${duration(small)}, medians of ${rounds}`,
        target: `at most ${TARGET}x`,
        met: large <= TARGET * small,
      },
    ]),
  ];
}
