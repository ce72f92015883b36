// With `enableScreenshots`, pictures tell icons apart, and the stored screenshot shows nothing private.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { healing } from '../../dist/index.js';
import { useCoreApi } from '../support/core-api.mjs';
import { GREEN, MOVED, REMOVED } from './toolbar.mjs';

const { project, visit } = useCoreApi({ redact: { selectors: ['.balance'] } });

const placeOfTarget = (title, html, timeout = 1_500) =>
  visit({ title, pages: { '/': html } }, async (page) => {
    const found = await healing.resolve(page, '#target', { timeout });
    return found.evaluate((button) => [...button.parentNode.children].indexOf(button));
  });

test('an icon button is told from its twins by its picture, after a move and a new theme', async () => {
  healing.configure({ enableScreenshots: true });
  assert.equal(await placeOfTarget('pictures', GREEN), 1);
  assert.equal(await placeOfTarget('pictures', MOVED), 0);
});

test('a removed icon button does not heal to the twin that took its place', async () => {
  healing.configure({ enableScreenshots: true });
  await placeOfTarget('removed', GREEN);
  await assert.rejects(placeOfTarget('removed', REMOVED, 200), { name: 'HealingError' });
});

test('without screenshots the same move cannot be followed', async () => {
  healing.configure({ enableScreenshots: false });
  await placeOfTarget('no pictures', GREEN);
  const isRefusal = (error) => assert.equal(error.name, 'HealingError');
  assert.notEqual(await placeOfTarget('no pictures', MOVED, 200).catch(isRefusal), 0);
});

/** Runs in the page: how many pixels of a PNG are nearly pure red, and nearly pure green. */
async function countColours(base64) {
  const image = await createImageBitmap(
    new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]),
  );
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  const count = (strong, weak) =>
    pixels.filter((pixel) => ((pixel >> strong) & 255) - ((pixel >> weak) & 255) > 100).length;
  return { red: count(0, 8), green: count(8, 0) };
}

test("the case's screenshot covers fields, typed values, e-mail addresses, redacted regions and frames", async () => {
  healing.configure({ enableScreenshots: true });
  const account = (id) => `<style>* { color: red; font-size: 30px } h1, button { color: lime }</style>
    <div style="height: 2000px"></div><h1>Account</h1>
    <input aria-label="Name" oninput="echo.textContent = this.value"><textarea>draft</textarea><p id="echo"></p>
    <p>kim@example.com</p><p class="balance"><b>12</b> gold</p><iframe srcdoc="<body bgcolor=red>"></iframe>
    <button id="${id}">Save</button>`;
  const save = (id) =>
    visit(
      { title: 'account', pages: { '/': account(id) }, pageOptions: { deviceScaleFactor: 2 } },
      async (page) => {
        await page.getByLabel('Name').fill('Quentin');
        await page.click('#save', { timeout: 20_000 });
      },
    );
  await save('save');
  await save('store');

  const { snapshot } = project.cases().find((queued) => queued.key.test === 'account');
  const png = readFileSync(project.path(`.self-heal/queue/snapshots/${snapshot}.png`), 'base64');
  await visit({ title: 'look', pages: { '/': account('save') } }, async (page) => {
    await page.locator('button').scrollIntoViewIfNeeded();
    assert.ok((await page.evaluate(countColours, (await page.screenshot()).toString('base64'))).red > 1_000);
    const { red, green } = await page.evaluate(countColours, png);
    assert.equal(red, 0);
    assert.ok(green > 500, 'what is public stays readable');
  });
});
