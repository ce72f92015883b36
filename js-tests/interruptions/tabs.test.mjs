import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { healing, HealingError, project, site, withEachRunner } from './browsers.mjs';

healing.configure({ primarySelectorTimeoutMs: 50 });
const CART = '/cart/checkout';
const LOOK_ALIKES = ['/account/checkout', '/store/cart/checkout'];
const pathOf = (tab) => new URL(tab.url()).pathname;

/** Opens the tabs in order. */
async function open({ page, context }, paths) {
  for (const path of paths) {
    const count = (await context.pages()).length;
    await page.evaluate((url) => void window.open(url), path);
    while (!(await context.pages())[count]?.url().startsWith('http')) await sleep(20);
  }
}

withEachRunner((runner, run) => {
  const find = (title, paths, expected, timeout = 30_000) =>
    run(title, async (browser) => {
      await open(browser, paths);
      assert.equal(pathOf(await healing.tab(browser.context, 'cart', { index: 1, timeout })), expected);
    });
  const recordingOf = (title) =>
    project.entries().find((it) => it.test === title && it.project === runner).found;

  test('a moved tab is found, and no look-alike stands in for one that is gone', async () => {
    assert.deepEqual(await find('moved', [`${CART}?token=hunter2&utm_source=mail`], CART), []);
    const recorded = recordingOf('moved');

    const [heal, ...others] = await find('moved', [...LOOK_ALIKES, `${CART}?token=other`], CART);
    assert.deepEqual(
      [heal.kind, heal.band, heal.anchorName, heal.resolvedSelector, others],
      ['healed', 'HIGH', 'cart', 'tab 3', []],
    );

    const error = await find('moved', LOOK_ALIKES, CART, 300).catch((thrown) => thrown);
    assert.ok(error instanceof HealingError, error);
    assert.equal(error.reason, 'low_confidence');
    assert.match(error.details.candidates[0].description, /\/store\/cart\/checkout/);
    assert.deepEqual(recordingOf('moved'), recorded);
    assert.doesNotMatch(Object.values(project.files('.self-heal')).join(), /hunter2|utm_source/);
  });

  test('a tab that comes after an advert is waited for', async () => {
    await find('late', [CART], CART);
    await run('late', async (browser) => {
      await open(browser, ['/advert']);
      const found = healing.tab(browser.context, 'cart', { index: 1, timeout: 30_000 });
      await sleep(400);
      await open(browser, [CART]);
      assert.equal(pathOf(await found), CART);
    });
  });

  test('a tab is recorded where its redirect ends', async () => {
    site['/gateway'] = '<title>One moment</title>';
    await run('redirect', async (browser) => {
      await open(browser, ['/gateway']);
      const tab = await healing.tab(browser.context, 'cart', { index: 1, timeout: 30_000 });
      await Promise.all([
        tab.waitForNavigation(),
        tab.evaluate((url) => void setTimeout(() => location.replace(url)), CART),
      ]);
      await tab.title();
    });
    assert.deepEqual(await find('redirect', [CART], CART), []);
  });

  if (runner !== 'Playwright') return;

  test('twins are refused', async () => {
    await find('twins', [CART], CART);
    await assert.rejects(find('twins', ['/advert', CART, CART], CART, 300), {
      reason: 'ambiguous_candidates',
    });
  });

  test('a tab that was never seen and never opens fails with no_fingerprint', async () => {
    await assert.rejects(find('never', [], CART, 100), { reason: 'no_fingerprint' });
  });

  test('capture mode keeps to the index, and records a tab that has a new path', async (t) => {
    await find('capture', [CART], CART);
    healing.configure({ mode: 'capture' });
    t.after(() => healing.configure({ mode: 'heal' }));
    const [event] = await find('capture', ['/advert', CART], '/advert');
    assert.equal(event.kind, 'wouldHeal');
    assert.equal(recordingOf('capture')[0].tab.path, CART);
    await find('capture', ['/basket'], '/basket');
    assert.equal(recordingOf('capture')[0].tab.path, '/basket');
  });

  test('bad arguments are named', async () => {
    const context = { pages: () => [] };
    await assert.rejects(healing.tab({}, 'cart', { index: 1 }), /must be a browser context/);
    await assert.rejects(healing.tab(context, 'cart'), /`index` is undefined/);
    await assert.rejects(healing.tab(context, '', { index: 1 }), /`name`/);
  });
});
