// A snapshot that copies what has not changed must say what a whole walk says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { buildSync } from 'esbuild';
import { shopPage } from '../../bench/shop-page.mjs';
import { launchOptions } from '../../dist/chromium.js';

const [bundle] = buildSync({
  stdin: {
    contents: "export * from './collector.ts'; export * from './collector/earlier.ts';",
    resolveDir: fileURLToPath(new URL('../../js/page', import.meta.url)),
  },
  bundle: true,
  globalName: 'collector',
  write: false,
}).outputFiles;

/** Runs in the page. Gives, after each seeded change, both snapshots and how many boxes the first one read. */
function changeAndCollect({ collect, Earlier }) {
  let seed = 7;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const any = (selector) => pick(document.querySelectorAll(selector));
  const changes = [
    () => (any('td:not(:has(*))').textContent = `text ${seed}`),
    () => (any('button').firstChild.data += '!'),
    () => any('tr').remove(),
    () => any('tr').before(any('tr').cloneNode(true)),
    () => any('tbody').append(any('tr')),
    () => any('tr').toggleAttribute('hidden'),
    () => any('nav').classList.toggle('secret'),
    () => any('h1').insertAdjacentHTML('afterend', '<p>A notice that moves all below it</p>'),
    () => any('input').focus({ preventScroll: true }),
  ];
  const options = { testIdAttributes: [], redactSelectors: ['.secret'] };
  const follow = ({ columns, elements }) =>
    new Earlier(columns, new WeakMap(elements.map((it, at) => [it, at])));
  let earlier = follow(collect(document, options));
  return Array.from({ length: 40 }, () => {
    pick(changes)();
    earlier.finish(any('button'));
    const before = window.boxesRead;
    const copied = collect(document, options, earlier);
    const read = window.boxesRead - before;
    const whole = collect(document, options);
    earlier = follow(copied);
    const isInOrder = whole.elements.every((it, at) => it === copied.elements[at]);
    return { copied: copied.text, whole: whole.text, isInOrder, share: read / whole.elements.length };
  });
}

/** The same snapshot numbers its strings in another order when it copies. */
function spelledOut(text) {
  const { symbols, strings, nodes, attributes, runs, boxes } = JSON.parse(text);
  const through = (numbers, tables) => numbers.map((it, at) => tables[at % tables.length]?.[it] ?? it);
  return {
    nodes: through(nodes, [null, symbols, symbols, strings, strings, null, null, null, null]),
    attributes: through(attributes, [symbols, strings]),
    runs: through(runs, [null, strings, null]),
    strings: strings.toSorted(),
    boxes,
  };
}

test('a snapshot that copies equals a whole one, and reads less', async (t) => {
  const browser = await chromium.launch(launchOptions());
  t.after(() => browser.close());
  const page = await browser.newPage();
  // Columns that resize move what is inside an unchanged row, which a copy does not notice.
  const fixed = '<style>table { table-layout: fixed; width: 1200px } td { white-space: nowrap }</style>';
  await page.setContent(shopPage({ elements: 600 }) + fixed);
  const rounds = await page.evaluate(`{
    const { getBoundingClientRect } = Element.prototype;
    window.boxesRead = 0;
    Element.prototype.getBoundingClientRect = function () { return boxesRead++, getBoundingClientRect.call(this); };
    ${bundle.text}
    (${changeAndCollect})(collector);
  }`);
  for (const [round, { copied, whole, isInOrder, share }] of rounds.entries()) {
    const [{ boxes, ...rest }, { boxes: wholeBoxes, ...wholeRest }] = [copied, whole].map(spelledOut);
    assert.deepEqual(rest, wholeRest, `round ${round}`);
    assert.ok(boxes.every((it, at) => Math.abs(it - wholeBoxes[at]) <= 1) && isInOrder, `round ${round}`);
    assert.ok(share < 0.5, `round ${round} read ${share}`);
  }
});
