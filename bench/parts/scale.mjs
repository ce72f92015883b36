// A suite of 2,000 tests and 20,000 locators in four shards, beside one of a tenth of that size.
import { Suite } from '../scale/measure.mjs';
import { duration, targets } from '../table.mjs';
import { interleaved } from '../timing.mjs';

/** @type {(large: Suite, small: Suite, measure: string, time: (suite: Suite) => Promise<number>) => Promise<object>} */
async function growth(large, small, measure, time) {
  const ms = await interleaved(9, { large: () => time(large), small: () => time(small) });
  const [ratio, from] = [ms.large / ms.small, `${duration(ms.large)} and ${duration(ms.small)}`];
  return { measure, result: `${ratio.toFixed(1)}x`, from, target: 'at most 12x', met: ratio <= 12 };
}

/** @param {import('../run.mjs').Options} options */
export default async function scale({ quick }) {
  const [large, small] = (quick ? [200, 20] : [2000, 200]).map((tests) => new Suite(tests));
  try {
    await small.run();
    const { locators, isSame } = await large.run();
    const ratios = [
      await growth(large, small, 'Merge, against a tenth', (suite) => suite.timeMerge()),
      await growth(large, small, 'Report, against a tenth', (suite) => suite.timeReport()),
      await growth(large, small, "A worker's start-up, against a tenth", (suite) => suite.timeStartUp()),
    ];
    const { cards, filters, openMs, filterMs, megabytes } = await large.openReport();
    const peak = large.peakMegabytes;
    return [
      targets(`${large.tests} tests and ${locators} locators, in 4 shards`, [
        {
          measure: 'Merged registry',
          result: isSame ? 'same bytes' : 'differs',
          from: 'one worker',
          target: 'same bytes',
          met: isSame,
        },
        ...ratios,
        {
          measure: 'Report in Chromium',
          result: `opens in ${duration(openMs)}, filters in ${duration(filterMs)}`,
          from: `${cards} locators, ${megabytes.toFixed(1)} MB`,
          target: 'opens and filters',
          met: filters,
        },
        {
          measure: 'Memory of merge and report',
          result: peak ? `${peak.toFixed(0)} MB` : 'needs GNU time',
          from: 'peak resident size',
          target: 'under 500 MB',
          met: peak > 0 && peak < 500,
        },
      ]),
    ];
  } finally {
    for (const suite of [large, small]) suite.remove();
  }
}
