// Every link that the selector writer gives is run by the engine that it was written for.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { chromium } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../dist/chromium.js';
import { Stages, takeSnapshot } from '../support/stages.mjs';
import { cityRows, PAGES } from './pages.mjs';

const places = (elements) => elements.map((element) => placeOf(element));

function locate(root, { kind, selector, role, name, text }) {
  if (kind === 'selector') return root.locator(selector);
  if (kind === 'role') return root.getByRole(role, { name: name?.text, exact: name?.exact });
  return root[`getBy${kind[0].toUpperCase()}${kind.slice(1)}`](text.text, { exact: text.exact });
}

const ENGINES = {
  playwright: {
    launch: () => chromium.launch(launchOptions()),
    find: (page, link, isWithin) =>
      locate(isWithin ? page.locator('[within]') : page, link).evaluateAll(places),
  },
  puppeteer: {
    launch: () => puppeteer.launch(launchOptions()),
    find: async (page, { selector }, isWithin) =>
      (isWithin ? await page.$('[within]') : page).$$eval(selector, places),
  },
  dom: {
    launch: () => chromium.launch(launchOptions()),
    find: (page, { selector }, isWithin) =>
      page.evaluate(
        ([selector, isWithin]) =>
          [...(isWithin ? document.querySelector('[within]') : document).querySelectorAll(selector)].map(
            (element) => placeOf(element),
          ),
        [selector, isWithin],
      ),
  },
};

/** Runs in the page. */
function readRequests() {
  const allIn = (root) =>
    [...root.querySelectorAll('*')].flatMap((it) => [it, ...(it.shadowRoot ? allIn(it.shadowRoot) : [])]);
  const marked = (name) => allIn(document).filter((element) => element.hasAttribute(name));
  const lists = Object.values(Object.groupBy(marked('list'), (element) => element.getAttribute('list')));
  const [within] = marked('within');
  const isInside = (node) => node && (node.parentNode === within || isInside(node.parentNode ?? node.host));
  return [...marked('want').map((element) => [element]), ...lists].flatMap((elements) =>
    [null, ...(within && isInside(elements[0]) ? [placeOf(within)] : [])].map((within) => ({
      within,
      nodes: elements.map((element) => placeOf(element)),
      html: elements[0].outerHTML,
      isInShadow: elements[0].getRootNode() !== document,
    })),
  );
}

for (const [dialect, { launch, find }] of Object.entries(ENGINES))
  describe(dialect, () => {
    let browser, page;
    before(async () => (page = await (browser = await launch()).newPage()));
    after(() => browser.close());

    async function open(html) {
      await page.setContent(`<!doctype html>${html}`);
      return new Stages(await takeSnapshot(page));
    }

    for (const [name, html] of Object.entries(PAGES))
      test(`each link matches exactly its elements: ${name}`, async () => {
        const snapshot = await open(html);
        const requests = await page.evaluate(readRequests);
        const faults = [];
        for (const { nodes, within, html, isInShadow } of requests) {
          const links = snapshot.writeSelectors(nodes, within, dialect);
          if ((links.length === 0) !== (dialect === 'dom' && isInShadow))
            faults.push({ html, within, links });
          const found = await Promise.all(
            links.map((link) => find(page, link, within !== null).catch(String)),
          );
          for (const [index, link] of links.entries())
            if (String(found[index]) !== String(nodes))
              faults.push({ html, within, link, nodes, found: found[index] });
        }
        assert.ok(requests.length > 0);
        assert.deepEqual(faults, []);
      });

    test("the best link for Oslo's Edit button is still Oslo's after a re-sort", async () => {
      const editOf = (row) => page.evaluate((id) => placeOf(document.getElementById(id)), `edit-${row}`);
      const snapshot = await open(cityRows(['Oslo', 'Lima', 'Pune']));
      const [best] = snapshot.writeSelectors([await editOf(0)], null, dialect);
      await open(cityRows(['Pune', 'Lima', 'Oslo']));
      assert.deepEqual(await find(page, best, false), [await editOf(2)]);
    });
  });
