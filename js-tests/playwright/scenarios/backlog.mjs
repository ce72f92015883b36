// A check's recording waits while the next check passes, and is taken before anything can change the page.
import assert from 'node:assert/strict';

/** Stands for a snapshot that outlasts a notice: only ours asks for the style of a heading. */
const NOTICE_UNTIL_A_SNAPSHOT = `<h1>Desk</h1><p id=count>Two letters</p><p id=notice>Letter sent</p><script>
  const styleOf = getComputedStyle;
  getComputedStyle = (element, pseudo) => {
    if (element.localName === 'h1') queueMicrotask(() => document.querySelector('#notice')?.remove());
    return styleOf(element, pseudo);
  };
</script>`;

const offer = (prefix) => `<h1>Desk</h1><section id=offer><h2 id=${prefix}title>Offer</h2>
  <p id=${prefix}city>Oslo</p><b id=${prefix}code>AUTUMN</b></section>
  <script>onkeydown = onpointerdown = () => offer.remove()</script>`;

const CHANGES = {
  'a key': (page) => page.keyboard.type('Oslo'),
  'the mouse': (page) => page.mouse.click(5, 5),
  'a script': (page) => page.evaluate('offer.remove()'),
  'a navigation': (page) => page.goto('about:blank'),
  "the page's closing": (page) => page.close(),
};

export default [
  {
    title: 'a state that is shorter than a snapshot is seen by the check after a new one',
    green: NOTICE_UNTIL_A_SNAPSHOT,
    async test({ page, expect, origin, isLater }) {
      // A busy machine can make a check too slow to go first, so one success counts. Each address is new.
      for (let attempt = 0; attempt < 20; attempt++) {
        await page.goto(`${origin}/${'abcdefghijklmnopqrst'[attempt]}/desk/${isLater ? 'b/c' : 'a'}`);
        await expect(page.locator('#count')).toBeVisible();
        const text = await page
          .locator('#notice')
          .textContent({ timeout: 1000 })
          .catch(() => null);
        if (text === 'Letter sent') return;
      }
      throw new Error('a snapshot came first each time');
    },
    passes: true,
  },
  ...Object.entries(CHANGES).map(([what, change]) => ({
    title: `checks in a row are all recorded before ${what} changes the page`,
    green: `<!--it--><main>${offer('')}</main>`,
    later: offer('app-'),
    async test({ page, expect, isLater }) {
      await page.locator('#title').waitFor();
      await expect(page.locator('#city')).toBeVisible();
      await expect(page.locator('#city')).toHaveText('Oslo');
      expect(await page.locator('#code').textContent()).toBe('AUTUMN');
      if (!isLater) await change(page);
    },
    heals: true,
    check: ({ entries }) =>
      assert.deepEqual(
        entries.map(({ locator, sites }) => [locator, sites.flat().length]),
        [
          ['#city', 2],
          ['#code', 1],
          ['#title', 1],
        ],
      ),
  })),
  {
    title: 'an element that is drawn again just after its check is recorded',
    green: `${offer('')}<script>addEventListener('__playwright_mark_target__', () =>
      setTimeout(() => city.replaceWith(city.cloneNode(true))), { capture: true })</script>`,
    later: offer('app-'),
    test: ({ page, expect }) => expect(page.locator('#city')).toHaveText('Oslo'),
    heals: 'HIGH',
  },
  {
    title: 'a check that went ahead and misses is healed',
    green: offer(''),
    later: offer('app-'),
    async test({ page, expect, isLater }) {
      if (isLater) await expect(page.locator('h1')).toBeVisible();
      await expect(page.locator('#city')).toHaveText('Oslo');
    },
    heals: 'HIGH',
  },
  {
    title: 'a check that went ahead and fails keeps its own error',
    green: offer(''),
    async test({ page, expect, isLater }) {
      if (isLater) await expect(page.locator('h1')).toBeVisible();
      await expect(page.locator('#city')).toHaveText(isLater ? 'Lima' : 'Oslo');
    },
    fails: /Expected: "Lima"\nReceived: "Oslo"\nTimeout: +2500ms/,
  },
];
