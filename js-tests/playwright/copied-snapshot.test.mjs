// A snapshot that copies what has not changed must say what a whole walk says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { buildSync } from 'esbuild';
import { shopPage } from '../../bench/shop-page.mjs';
import { launchOptions } from '../../dist/chromium.js';
import { Stages } from '../support/stages.mjs';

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
  let base, earlier;
  return Array.from({ length: 40 }, (_, round) => {
    if (round % 4 === 0) {
      base = collect(document, options);
      earlier = new Earlier(base.columns, base.placeOf);
    }
    pick(changes)();
    earlier.prepare(any('button'));
    const before = window.boxesRead;
    const patch = collect(document, options, earlier);
    const read = window.boxesRead - before;
    const whole = collect(document, options);
    const elements = [...document.querySelectorAll('*')];
    return {
      copied: `${base.text}\n${patch.text}`,
      whole: whole.text,
      isInOrder: elements.every((it, at) => patch.placeOf(it) === at),
      share: Math.max(read / elements.length, patch.text.length / whole.text.length),
    };
  });
}

/** The same snapshot numbers its strings in another order when it copies. */
function spelledOut(text) {
  const { symbols, strings, nodes, attributes, runs, boxes, page } = JSON.parse(new Stages(text).text());
  const through = (numbers, tables) => numbers.map((it, at) => tables[at % tables.length]?.[it] ?? it);
  return {
    nodes: through(nodes, [null, symbols, symbols, strings, strings, null, null, null, null]),
    attributes: through(attributes, [symbols, strings]),
    runs: through(runs, [null, strings, null]),
    strings: strings.toSorted(),
    boxes,
    page,
  };
}

test('a snapshot that copies equals a whole one, and reads and sends less', async (t) => {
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
