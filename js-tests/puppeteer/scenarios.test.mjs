// Runs each scenario through real Puppeteer and the core API: on its green page, then on its later one.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { before, test } from 'node:test';
import { launchOptions } from '../../dist/chromium.js';
import { serveJson } from '../support/loopback.mjs';
import { Project } from '../support/project.mjs';
import scenarios from './scenarios.mjs';

const SHELL = `<!doctype html><html lang="en"><body onclick="document.title = event.composedPath()[0].textContent">`;
const FRAME_SHELL = '<body onclick="document.title = event.target.textContent">';

const titles = Object.keys(scenarios).filter((title) =>
  new RegExp(process.env.SCENARIO ?? '', 'i').test(title),
);

const SCRIPT = `
import puppeteer, { Locator } from 'puppeteer';
import { healing } from 'self-heal';
import scenarios from ${JSON.stringify(new URL('scenarios.mjs', import.meta.url).href)};
const [address, phase] = process.argv.slice(2);
const browser = await puppeteer.launch(${JSON.stringify(launchOptions())});
const page = healing.attach(await browser.newPage());
const errors = {};
for (const title of ${JSON.stringify(titles)}) {
  const { test, enableScreenshots = false } = scenarios[title];
  healing.configure({ enableScreenshots });
  const url = address + '?' + new URLSearchParams({ title, phase });
  const open = () => browser.newPage().then((other) => other.goto(url).then(() => other));
  await page.goto(url);
  await healing
    .test({ file: import.meta.url, title }, () => test({ page, open, healing, Locator, isLater: phase === 'later' }))
    .catch((error) => (errors[title] = error + '\\n' + (error.cause ?? '')));
}
console.log(JSON.stringify(errors));
await browser.close();`;

const project = new Project({
  'self-healing.config.json': { primarySelectorTimeoutMs: 200 },
  'scenarios.mjs': SCRIPT,
});
const errors = {};
before(async () => {
  const { url, close } = await serveJson(({ url: { searchParams } }) => {
    const markup = scenarios[searchParams.get('title')]?.[searchParams.get('phase')] ?? '';
    const body = SHELL + markup.replace("srcdoc='", `srcdoc='${FRAME_SHELL}`);
    return { headers: { 'content-type': 'text/html; charset=utf-8' }, body };
  });
  for (const phase of ['green', 'later']) {
    const { stdout, stderr, status } = await project.node(['scenarios.mjs', url, phase]);
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /self-heal: warning/);
    errors[phase] = JSON.parse(stdout);
  }
  await close();
});

for (const title of titles) {
  const { heals = 0, fails, secrets, enableScreenshots } = scenarios[title];
  test(title, () => {
    assert.equal(errors.green[title], undefined);
    if (fails) assert.match(errors.later[title] ?? 'it passed', fails);
    else assert.equal(errors.later[title], undefined);
    const events = project
      .events()
      .filter(({ testRef, kind }) => testRef.title === title && kind === 'healed');
    assert.equal(events.length, heals);
    if (enableScreenshots) {
      const { snapshot } = project.cases().find(({ testRef }) => testRef.title === title);
      assert.ok(existsSync(project.path(`.self-heal/queue/snapshots/${snapshot}.png`)));
    }
    if (secrets) assert.doesNotMatch(Object.values(project.files('.self-heal')).join('\n'), secrets);
  });
}
