// A probe that a test repeats until it finds something is a wait.
import assert from 'node:assert/strict';

const exporting = (state, words = 'Export ready') => `<h1>Export</h1><!--it--><button id=start
  onclick="setTimeout(() => this.insertAdjacentHTML('afterend', '<p id=${state}>${words}</p>'), 300)">Start</button>`;

const polls = (timeout) =>
  async function test({ page, expect, isLater }) {
    await page.locator('#start').click();
    await expect
      .poll(() => page.locator('#export-ready').isVisible(), {
        timeout: isLater ? timeout : 20_000,
        intervals: [100],
      })
      .toBe(true);
  };

export default [
  {
    title: 'a polled probe heals after ten seconds, at a new address too',
    green: exporting('export-ready'),
    later: exporting('app-export-ready'),
    path: (isLater) => (isLater ? '/exports/new' : '/exports'),
    test: polls(25_000),
    heals: 'HIGH',
  },
  {
    title: 'a polled probe does not heal sooner, and is queued',
    green: exporting('export-ready'),
    later: exporting('app-export-ready'),
    test: polls(3000),
    fails: /Timeout 3000ms exceeded/,
    check: ({ cases }) => assert.equal(cases[0].kind, 'staleCheck'),
  },
  {
    title: 'a polled probe does not heal to another outcome',
    green: exporting('export-ready'),
    later: exporting('export-failed', 'Export failed'),
    test: polls(12_000),
    fails: /Timeout 12000ms exceeded/,
  },
  {
    title: 'a polled probe that found nothing on green runs never heals',
    green: `${exporting('export-ready')}<p id=hint>Press Start</p><script>start.onfocus = () => hint.remove()</script>`,
    later: `${exporting('export-ready')}<p id=app-hint>Press Start</p>`,
    async test({ page, expect, isLater }) {
      await expect(page.locator('h1')).toBeVisible();
      await page.locator('#start').focus();
      for (
        const end = Date.now() + (isLater ? 12_000 : 500);
        Date.now() < end;
        await page.waitForTimeout(100)
      )
        expect(await page.locator('#hint').isVisible()).toBe(false);
    },
    passes: true,
    check: ({ cases }) => assert.equal(cases[0].kind, 'staleCheck'),
  },
];
