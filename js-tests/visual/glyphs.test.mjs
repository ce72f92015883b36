// An icon font's glyph identifies a control whose classes were all renamed, with no screenshot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { healing } from '../../dist/index.js';
import { useCoreApi } from '../support/core-api.mjs';

const { visit } = useCoreApi();
const GLYPHS = { print: 'f02f', share: 'f064', star: 'f005' };

/** `classes` gives each icon's class, in the toolbar's order. */
function toolbar(classes) {
  const icons = Object.entries(classes);
  const rules = icons.map(([icon, name]) => `.${name}::before { content: "\\${GLYPHS[icon]}" }`);
  const tools = icons.map(([, name]) => `<div><i class="${name}"></i></div>`);
  return `<style>nav { display: flex } i { display: block; width: 20px; height: 20px } ${rules.join('')}</style>
    <nav>${tools.join('')}</nav>`;
}

const placeOfShare = (title, classes, timeout = 1_500) =>
  visit({ title, pages: { '/': toolbar(classes) } }, async (page) => {
    const found = await healing.resolve(page, '.icon-share', { timeout });
    return found.evaluate((icon) => [...document.querySelectorAll('i')].indexOf(icon));
  });

const GREEN = { print: 'icon-print', share: 'icon-share', star: 'icon-star' };

test('an icon is followed by its glyph, after a move and a renaming', async () => {
  assert.equal(await placeOfShare('moved', GREEN), 1);
  assert.equal(await placeOfShare('moved', { share: 'xa', star: 'xb', print: 'xc' }), 0);
});

test('a removed icon does not heal to the one that took its place', async () => {
  await placeOfShare('removed', GREEN);
  await assert.rejects(placeOfShare('removed', { print: 'xc', star: 'xb' }, 200), { name: 'HealingError' });
});
