// The core API on pages of the Playwright library.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../dist/chromium.js';
import { Project } from '../support/project.mjs';

const project = new Project();
process.chdir(project.root);
// As a worker of some run, this process prints no summary of its own.
process.env.SELF_HEAL_RUN_ID = 'core';
const { healing, HealingError } = await import('self-heal');
healing.configure({ primarySelectorTimeoutMs: 50 });

const browser = await chromium.launch(launchOptions());
after(() => browser.close());
const page = await browser.newPage();

const form = (
  prefix,
) => `<h1>Sign in</h1><label>Password <input type="password" id="${prefix}password"></label>
  <button id="${prefix}go">Continue</button><a href="#help">Help</a>`;
const [GREEN, DRIFTED, GONE] = [form(''), form('new-'), '<h1>Sign in</h1><a href="#help">Help</a>'];
const idOf = (locator) => locator.getAttribute('id');

async function on(html, title, body, target = page) {
  await target.setContent(html);
  return healing.test({ file: 'core.test.mjs', title }, body);
}

test('CommonJS and ESM get the same objects', () => {
  const required = createRequire(import.meta.url)('self-heal');
  assert.equal(required.healing, healing);
  assert.equal(required.HealingError, HealingError);
});

test('resolve heals, and the audit log tells of it', async () => {
  const since = new Date();
  const find = async () => idOf(await healing.resolve(page, '#go', { action: 'click' }));
  assert.equal(await on(GREEN, 'resolve', find), 'go');
  assert.equal(await on(DRIFTED, 'resolve', find), 'new-go');
  const [event, ...others] = await healing.audit.read({ since });
  assert.deepEqual(others, []);
  assert.deepEqual(
    [event.originalSelector, event.band, event.tierUsed, event.queuedOffline],
    ['#go', 'HIGH', 'tier1', true],
  );
  assert.deepEqual(healing.audit.snapshot(), { hits: 1, healed: 1, flagged: 0, refused: 0 });
});

test('a removed element gives a HealingError with its case', async () => {
  const find = () => healing.resolve(page, '#go', { timeout: 0 });
  await on(GREEN, 'gone', find);
  const error = await on(GONE, 'gone', find).catch((thrown) => thrown);
  assert.ok(error instanceof HealingError);
  assert.equal(error.reason, 'all_tiers_missed');
  assert.ok(Array.isArray(error.details.candidates));
  assert.ok(project.cases().some(({ id }) => id === error.caseId));
});

test('a test that fails saves no fingerprint', async () => {
  const find = () => healing.resolve(page, '#go', { timeout: 100 });
  await assert.rejects(
    on(GREEN, 'red', () => find().then(() => assert.fail('a bug'))),
    /a bug/,
  );
  await assert.rejects(on(DRIFTED, 'red', find), { reason: 'no_fingerprint' });
});

test('a password heals through an anchor alone, and is not stored', async () => {
  const plain = () => healing.resolve(page, '#password', { action: 'type', timeout: 100 });
  const anchored = async () => {
    const field = await healing.anchor(page, 'password', {
      selector: '#password',
      action: 'type',
      purpose: 'auth',
      timeout: 500,
    });
    await field.fill('Continue-hunter2');
    await page.evaluate(() => document.body.append('Continue-hunter2'));
    await healing.resolve(page, '#go', { timeout: 500 });
    return idOf(field);
  };
  await on(GREEN, 'plain', plain);
  await on(GREEN, 'anchored', anchored);
  await assert.rejects(on(DRIFTED, 'plain', plain), { reason: 'unhealable_auth' });
  assert.equal(await on(DRIFTED, 'anchored', anchored), 'new-password');
  assert.doesNotMatch(Object.values(project.files('.self-heal')).join(), /hunter2/);
});

test('an anchor needs no selector once it is recorded, and heals until it expires', async () => {
  await on(GREEN, 'anchor', () => healing.anchor(page, 'continue', { selector: '#go' }));
  const find = () => on(DRIFTED, 'anchor', async () => idOf(await healing.anchor(page, 'continue')));
  healing.deprecateAnchor('continue', { until: new Date(Date.now() + 86_400_000) });
  assert.equal(await find(), 'new-go');
  healing.deprecateAnchor('continue', { until: '2020-01-31' });
  await assert.rejects(find(), /the anchor expired on 2020-01-31/);
  assert.equal(project.entries().find(({ anchor }) => anchor === 'continue').until, '2020-01-31');
});

test('a rejected candidate is never healed to again', async () => {
  const find = () => healing.resolve(page, 'button#go', { timeout: 500 });
  await on(GREEN, 'rejected', find);
  await on(DRIFTED, 'rejected', async () => {
    await find();
    await healing.audit.markCase((await healing.audit.read()).at(-1).caseId, 'rejected');
  });
  await assert.rejects(on(DRIFTED, 'rejected', find), /a person rejected this candidate/);
});

test('only an attached page heals its own methods, and only in a test', async () => {
  const [attached, loose] = [healing.attach(await browser.newPage()), await browser.newPage()];
  const text = (target, timeout) => () => target.locator('a#help').textContent({ timeout });
  const [green, drifted] = ['<a id="help" href="#help">Help</a>', '<a id="support" href="#help">Help</a>'];
  await on(green, 'attach', text(attached), attached);
  assert.equal(await on(drifted, 'attach', text(attached, 2000), attached), 'Help');
  await assert.rejects(text(attached, 200), { name: 'TimeoutError' });
  await assert.rejects(on(drifted, 'attach', text(loose, 200), loose), { name: 'TimeoutError' });
});

test('resolve heals in a frame', async () => {
  const find = async () => idOf(await healing.resolve(page.frames()[1], '#go'));
  const framed = (html) => `<iframe srcdoc="${html.replaceAll('"', '&quot;')}"></iframe>`;
  await on(framed(GREEN), 'frame', find);
  assert.equal(await on(framed(DRIFTED), 'frame', find), 'new-go');
});

test('bad input gets an error that names it', async () => {
  assert.throws(
    () => healing.configure({ healBudget: 'many' }),
    /healing\.configure: `healBudget`.*whole number/,
  );
  await assert.rejects(
    healing.resolve(page, '#go', { action: 'poke' }),
    /`action` is "poke"; allowed is one of click/,
  );
  await assert.rejects(healing.resolve({}, '#go'), /Playwright or Puppeteer page or frame/);
  await assert.rejects(
    on(GREEN, 'invalid', () => healing.resolve(page, 'a[')),
    /Unexpected token/,
  );
  await assert.rejects(healing.resolve(page, '#none', { timeout: 50 }), /outside `healing\.test`/);
  await assert.rejects(healing.audit.markCase('none', 'accepted'), /there is no case none/);
});

test('a panic in the addon leaves the test as it would be without us, with one warning', async (context) => {
  const { currentScope } = await import('../../dist/flow/scope.js');
  const write = context.mock.method(process.stderr, 'write', () => true);
  const attached = healing.attach(await browser.newPage());
  const body = async () => {
    const { native } = currentScope();
    // A use that was never opened breaks an invariant of the Rust side.
    native.recall = (_use, url) => Object.getPrototypeOf(native).recall.call(native, 999, url);
    return [await idOf(attached.locator('#go')), await idOf(attached.locator('#password'))];
  };
  assert.deepEqual(await on(GREEN, 'panic', body, attached), ['go', 'password']);
  assert.equal(write.mock.calls.filter((call) => /warning/.test(call.arguments[0])).length, 1);
});
