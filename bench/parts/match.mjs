// One match on 2,000 elements, from the page's text to the chosen element, against Scrapling.
import assert from 'node:assert/strict';
import { Stages, takeSnapshot } from '../../js-tests/support/stages.mjs';
import { show, withPage } from '../browser.mjs';
import { scrapling } from '../peers/scrapling.mjs';
import { shopPage } from '../shop-page.mjs';
import { duration, targets } from '../table.mjs';
import { interleaved, median, timed } from '../timing.mjs';

const ELEMENTS = 2_000;
/** A match is too short to time once. */
const REPEATS = 11;

/** Runs in the page. With no shadow roots, this is also the element's place in a snapshot. */
const placeOf = (/** @type {string} */ id) =>
  [...document.querySelectorAll('*')].indexOf(document.getElementById(id));

/** @param {import('../run.mjs').Options} options */
export default function match({ quick }) {
  return withPage(async (page) => {
    const peer = scrapling();
    try {
      await show(page, shopPage({ elements: ELEMENTS }));
      const before = await page.evaluate(placeOf, 'export');
      const fingerprint = new Stages(await takeSnapshot(page)).capture(before);
      const memory = await peer.remember(page, before);

      await show(page, shopPage({ elements: ELEMENTS, drifted: true }));
      const [snapshot, after] = [await takeSnapshot(page), await page.evaluate(placeOf, 'download')];
      const { ours, theirs } = await interleaved(quick ? 1 : 9, {
        async ours() {
          const times = [];
          for (let n = 0; n < REPEATS; n++)
            times.push(await timed(() => assert.equal(new Stages(snapshot).find(fingerprint), after)));
          return median(times);
        },
        theirs: async () => (await peer.find(page, memory)).ms,
      });
      const row = {
        measure: 'One match on 2,000 elements, parsing included',
        result: `${(theirs / ours).toFixed(0)} times Scrapling's speed`,
        from: `${duration(ours)} against ${duration(theirs)}`,
        target: 'at least 100',
        met: theirs / ours >= 100,
      };
      return [targets('Matching', [row])];
    } finally {
      peer.close();
    }
  });
}
