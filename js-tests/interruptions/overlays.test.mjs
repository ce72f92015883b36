import assert from 'node:assert/strict';
import { test } from 'node:test';
import { healing, origin, site, withEachRunner } from './browsers.mjs';

const LISTED = [{ overlay: '.promo', close: '.close' }];
healing.configure({ dismiss: LISTED });

const BUY = '<button id="buy" onclick="top.clicks = (top.clicks ?? 0) + 1">Buy</button>';
const FULL = 'position: fixed; inset: 0';
const BOX = 'position: fixed; top: 40%; left: 40%';
const CLOSE = `<button class="close" onclick="this.closest('.layer').remove()">Close</button>`;
const covering = (text, attributes = 'class="layer promo"') =>
  `<div ${attributes} style="${FULL}"><h2>${text}</h2>${CLOSE}</div>`;

/** The ways in which libraries build an overlay, each with how many there are to close. */
const BLOCKING = {
  'a layer over the page': [covering('Sale'), 1],
  'a dialog beside its backdrop': [
    `<div class="layer"><div style="${FULL}"></div><div class="promo" style="${BOX}">Sale ${CLOSE}</div></div>`,
    1,
  ],
  'a native modal dialog': [
    `<dialog class="layer promo">Sale ${CLOSE}</dialog><script>document.querySelector('dialog').showModal()</script>`,
    1,
  ],
  'two at once': [covering('Sale') + covering('Newsletter'), 2],
};

withEachRunner((runner, run) => {
  async function on(html, body) {
    site['/shop'] = html;
    return run('buy', async ({ page }) => {
      await page.goto(`${origin}/shop`);
      await body(page);
    });
  }
  const count = (page, selector) => page.evaluate((all) => document.querySelectorAll(all).length, selector);
  async function buy(page) {
    await page.click('#buy');
    assert.equal(await page.evaluate('window.clicks'), 1);
  }

  for (const [title, [overlay, closes]] of Object.entries(BLOCKING)) {
    test(`${title} is closed, and the click happens once`, async () => {
      const events = await on(`<div style="height: 200vh"></div>${BUY}${overlay}`, buy);
      assert.deepEqual(
        events.map(({ kind }) => kind),
        Array(closes).fill('dismissed'),
      );
    });
  }

  test('an overlay stays if it is not in the way, holds the element, or is opened by the action', async () => {
    const opener = `<button id="open" onclick="document.querySelector('#late').hidden = false">Offers</button>`;
    const late = `<div id="late" class="layer promo" hidden style="${FULL}">${BUY}${CLOSE}</div>`;
    const events = await on(
      `${opener}<div class="layer promo" style="${BOX}">Sale ${CLOSE}</div>${late}`,
      async (page) => {
        await page.click('#open');
        await buy(page);
        assert.equal(await count(page, '.promo'), 2);
      },
    );
    assert.deepEqual(events, []);
  });

  test('a listed overlay that reports an error stays', async () => {
    const events = await on(BUY + covering('Something went wrong'), async (page) => {
      const error = await page.click('#buy', { timeout: 2500 }).catch((thrown) => thrown);
      // Puppeteer does not check what its click lands on.
      if (runner === 'Playwright') assert.match(error.message, /never dismissed: it reports an error/);
      assert.deepEqual([await count(page, '.promo'), await page.evaluate('window.clicks')], [1, undefined]);
    });
    assert.deepEqual(events, []);
  });

  if (runner !== 'Playwright') return;

  test('an overlay of the page is closed for an element in a frame', async () => {
    site['/frame'] = BUY;
    const [event] = await on(`<iframe src="/frame"></iframe>${covering('Sale')}`, (page) =>
      page.frameLocator('iframe').locator('#buy').click(),
    );
    assert.equal(event.explanation, 'closed div "Sale", which `dismiss` lists as .promo');
  });

  test('the line that a failure prints closes the blocker', async (t) => {
    const html = BUY + covering('Survey', 'class="layer" id="survey" role="dialog"');
    const error = await on(html, (page) => page.click('#buy', { timeout: 2500 })).catch((thrown) => thrown);
    assert.equal(error.name, 'TimeoutError');
    assert.match(error.message, /self-heal: blocked by dialog "Survey"/);
    t.after(() => healing.configure({ dismiss: LISTED }));
    healing.configure(JSON.parse(`{${error.message.match(/"dismiss": .*/)[0]}}`));
    await on(html, buy);
  });

  test('an invalid selector in the list gives a warning and fails no action', async (t) => {
    const written = t.mock.method(process.stderr, 'write', () => true);
    t.after(() => healing.configure({ dismiss: LISTED }));
    healing.configure({ dismiss: [{ overlay: 'div[[', close: '.close' }] });
    await on(BUY, buy);
    assert.match(written.mock.calls[0].arguments[0], /`dismiss` has an invalid overlay/);
  });
});
