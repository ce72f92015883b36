// On each odd page a locator is recorded, heals when it drifts, and fails when its element is gone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useCoreApi } from '../support/core-api.mjs';
import { escapeHtml, HOSTILE_TEXTS } from '../support/hostile-text.mjs';
import { ODDITIES } from './oddities.mjs';

const { visit } = useCoreApi({ healBudget: HOSTILE_TEXTS.length });

/** A link shows the click without a script, which a strict policy would block. */
const button = (id, caption) =>
  `<a href="#${caption.toLowerCase()}"><button id="${id}" type="button">${caption}</button></a>`;
const toolbar = (id) =>
  `<nav>${button('print', 'Print')}${id ? button(id, 'Export') : ''}${button('share', 'Share')}</nav>`;

for (const [title, { html = String, headers, prepare, isFramed }] of Object.entries(ODDITIES))
  test(`a locator heals, and a removed element fails, under ${title}`, async () => {
    const clickExport = (id, timeout) => {
      const odd = { body: html(toolbar(id)), headers };
      const pages = isFramed
        ? { '/': '<iframe src="http://127.0.0.1/inner"></iframe>', '/inner': odd }
        : { '/': odd };
      return visit({ title, pages, prepare }, async (page) => {
        await (isFramed ? page.frameLocator('iframe') : page).locator('#export').click({ timeout });
        await page
          .frames()
          .at(-1)
          .waitForURL(/#export$/);
      });
    };
    await clickExport('export', 20_000);
    await clickExport('download', 20_000);
    await assert.rejects(clickExport(undefined, 200), {
      name: 'TimeoutError',
      message: /not healed \((?!no_fingerprint)/,
    });
  });

test("where a page's own `Map` breaks Playwright's `evaluateAll`, the test runs as it would without us", async () => {
  const clickExport = (id, timeout) =>
    visit({ title: 'Map', pages: { '/': `${toolbar(id)}<script>function Map() {}</script>` } }, (page) =>
      page.click('#export', { timeout }),
    );
  await clickExport('export', 20_000);
  await assert.rejects(clickExport('download', 200), { name: 'TimeoutError' });
});

test('hostile text stays text in the selector that a heal writes', async () => {
  const classOf = (index) => `open-${String.fromCharCode(97 + index)}`;
  const rows = (kindOf) =>
    HOSTILE_TEXTS.map(
      (text, index) =>
        `<li><b>${escapeHtml(text)}</b> <button class="${kindOf(index)}" onclick="opened.push(${index})">Open</button></li>`,
    );
  const openAll = (items) =>
    visit(
      { title: 'hostile text', pages: { '/': `<ul>${items.join('')}</ul><script>opened = []</script>` } },
      async (page) => {
        for (const index of HOSTILE_TEXTS.keys()) await page.click(`.${classOf(index)}`, { timeout: 2_000 });
        assert.deepEqual(await page.evaluate('opened'), [...HOSTILE_TEXTS.keys()]);
      },
    );
  await openAll(rows(classOf));
  await openAll(rows(() => 'open').reverse());
});
