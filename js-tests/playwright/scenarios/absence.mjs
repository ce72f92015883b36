// An absence check whose locator has gone stale can no longer fail.
import assert from 'node:assert/strict';

const GOES = "this.closest('section').remove()";
const sheet = (
  name,
  does,
  id = 'apply',
) => `<h1>Routes</h1><section role=dialog aria-label="Edit route" class=${name}>
  <h2>Edit route</h2><!--it--><button id=${id} onclick="${does}">Apply</button></section>
  <!--it--><button id=${id}-all>Print all</button>`;
const kinds = (...expected) => ({
  check: ({ events }) => assert.deepEqual(events.map(({ kind }) => kind).sort(), expected),
});

async function closes({ page, expect }) {
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.locator('.sheet')).toBeHidden();
}

export default [
  {
    title: 'an absence check that can still fail is left alone',
    green: sheet('sheet', GOES),
    test: closes,
    passes: true,
    ...kinds(),
  },
  {
    title: 'a stale absence check is queued, though its element goes',
    green: sheet('sheet', GOES),
    later: sheet('app-sheet', GOES),
    test: closes,
    passes: true,
    check: ({ events, cases }) => assert.deepEqual([events[0]?.kind, cases.length], ['staleCheck', 1]),
  },
  {
    title: 'a stale absence check whose element stays leaves a test green that healed nothing',
    green: sheet('sheet', GOES),
    later: sheet('app-sheet', ''),
    test: closes,
    passes: true,
    ...kinds('staleCheck'),
  },
  {
    title: 'a stale absence check whose element stays fails a test that healed before it',
    green: sheet('sheet', GOES),
    later: sheet('app-sheet', '', 'app-apply'),
    async test({ page, expect }) {
      await page.locator('#apply').click();
      await expect(page.locator('.sheet')).toHaveCount(0);
    },
    fails: /passed only because its locator is stale/,
    after: 1,
  },
  {
    title: 'nothing heals after a stale absence check whose element stayed',
    green: sheet('sheet', GOES),
    later: sheet('app-sheet', '', 'app-apply'),
    async test(fixtures) {
      await closes(fixtures);
      await fixtures.page.locator('#apply-all').click();
    },
    fails: 'all_tiers_missed',
    rule: 'stale-check',
    check: ({ result }) => assert.match(result.error, /passed only because its locator is stale/),
  },
  {
    title: 'an absence check of something that never shows is not called stale',
    green: sheet('sheet', GOES),
    later: sheet('app-sheet', GOES),
    async test({ page, expect }) {
      await page.getByRole('button', { name: 'Apply' }).click();
      await expect(page.locator('.error')).toBeHidden();
    },
    passes: true,
    ...kinds(),
  },
];
