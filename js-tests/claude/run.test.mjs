// Money, caches and batches over a queue of real cases. The stand-in finds no match, so nothing is proven.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { IMPORT, shareBrowser, SOME_FAIL, spec, startApp, Suite } from '../repair/suite.mjs';
import { apiError, message, proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';

const NAMES = ['pay', 'help', 'search', 'share', 'print', 'export'];
const pagesWith = (version) => ({
  '/tools': `<form id="tools"><input id="note" oninput="hint.textContent = value"><p id="hint"></p>
    ${NAMES.map((name) => `<button type="button" id="${name}-${version}">${name}</button>`).join('')}</form>`,
});
// One test with every locator, since each call of `run` replays it.
const STEPS = [
  "await page.locator('#note').fill('typed-by-the-test'); // source-only",
  'await Promise.all([',
  ...NAMES.map((name) => `expect.soft(page.locator('#${name}-old')).toBeVisible(),`),
  ']);',
];
const noMatch = (fields) => toolCall('propose_locators', proposal(), fields);
const count = ({ repairs }, state) => repairs.filter((repair) => repair.state === state).length;
let app, queued;

function copy() {
  const suite = queued.copy(app);
  Object.assign(suite.env, SOME_FAIL);
  return suite;
}

after(await shareBrowser());

before(async () => {
  app = await startApp(pagesWith('old'));
  // No evidence outweighs `gone`, so the resolver leaves everything to the model.
  const config = { primarySelectorTimeoutMs: 200, healBudget: NAMES.length, weights: { gone: 100 } };
  queued = Suite.create(app, {
    'a.spec.js': IMPORT + spec('title-only', '/tools', ...STEPS),
    'self-healing.config.json': JSON.stringify(config),
  });
  await queued.record();
  app.pages = pagesWith('new');
  await queued.failures([], SOME_FAIL);
  assert.equal(queued.queue().length, NAMES.length);
});

test('the prompts of a dry run are sent one alone, then four at a time, and their answers are kept', async () => {
  let running = 0;
  const seen = [];
  const api = await startAnthropic(async (_request, index) => {
    seen.push(++running);
    // The requests after the first are held until four have come, and a little longer for a fifth.
    while (index > 0 && seen.length < 5) await setTimeout(10);
    await setTimeout(100);
    running--;
    return noMatch();
  });
  const first = copy();
  const { stdout: plan } = await first.command(['run', '--dry-run', '--json'], api.env);
  assert.deepEqual([api.requests, existsSync(join(first.root, '.self-heal/claude'))], [[], false]);
  await first.json(['run'], api.env);
  assert.equal(
    api.requests.filter(({ messages }) => plan.includes(JSON.stringify(messages[0].content))).length,
    NAMES.length,
  );
  assert.doesNotMatch(JSON.stringify(api.requests), /typed-by-the-test|source-only|title-only/);
  assert.deepEqual([seen.slice(0, 5), Math.max(...seen)], [[1, 1, 2, 3, 4], 4]);

  const second = copy();
  const answers = readdirSync(join(first.root, '.self-heal/claude/answers')).map(
    (name) => `.self-heal/claude/answers/${name}`,
  );
  second.write(Object.fromEntries(answers.map((path) => [path, first.read(path)])));
  const result = await second.json(['run']);
  assert.deepEqual([count(result, 'no_valid_candidate'), result.costUsd], [NAMES.length, 0]);
});

for (const delivery of [[], ['--batch']]) {
  test(`the cap holds when every reply is as dear as can be, and the next run goes on ${delivery}`, async () => {
    let billed = 0;
    const api = await startAnthropic((request) => {
      const bytes = Buffer.byteLength(JSON.stringify(request));
      billed += ((bytes * 1.25 * 2 + request.max_tokens * 10) / 1e6) * (delivery.length > 0 ? 0.5 : 1);
      return noMatch({
        usage: { input_tokens: 0, cache_creation_input_tokens: bytes, output_tokens: request.max_tokens },
      });
    });
    const [suite, cap] = [copy(), delivery.length > 0 ? 0.2 : 0.4];
    const capped = await suite.json(
      ['run', '--model', 'sonnet', '--cost-cap-usd', `${cap}`, ...delivery],
      api.env,
    );
    assert.ok(billed <= cap && Math.abs(capped.costUsd - billed) < 1e-9, `${billed} ${capped.costUsd}`);
    assert.deepEqual([api.requests.length, count(capped, 'deferred')], [3, NAMES.length - 3]);

    const resumed = await suite.json(['run', '--model', 'sonnet', ...delivery], api.env);
    assert.deepEqual([api.requests.length, count(resumed, 'deferred'), api.refused], [NAMES.length, 0, []]);
  });
}

test('a batch survives Ctrl-C, and is collected without being paid for again', async () => {
  const [suite, api] = [copy(), await startAnthropic(() => noMatch())];
  api.holdBatches = true;
  const running = suite.command(['run', '--batch'], api.env);
  while (!api.batches[0]?.polls) await setTimeout(50);
  running.child.kill('SIGINT');
  assert.equal((await running).status, 130);
  assert.match((await suite.json(['run'], api.env)).repairs[0].detail, /msgbatch_1 is still running/);

  api.holdBatches = false;
  assert.equal(count(await suite.json(['run', '--batch'], api.env), 'no_valid_candidate'), NAMES.length);
  assert.deepEqual([api.batches.length, api.requests.length], [1, NAMES.length]);
});

test('a batch that the API will never run ends the command with status 2, and its cases wait', async () => {
  const api = await startAnthropic(() => apiError(400, 'the request is not valid'));
  const { status, json } = await copy().command(['run', '--batch', '--json'], api.env);
  assert.deepEqual([status, count(json, 'deferred')], [2, NAMES.length]);
});

test("Sonnet takes over from Haiku's unusable answer, and Opus needs --escalate with a case", async () => {
  const api = await startAnthropic(({ model }) => (model.includes('haiku') ? message([]) : noMatch()));
  const suite = copy();
  const one = ['--case', suite.queue()[0].id];
  for (const args of [['--model', 'opus', ...one], ['--escalate']])
    assert.equal((await suite.command(['run', ...args], api.env)).status, 2);
  await suite.json(['run', ...one], api.env);
  await suite.json(['run', ...one, '--escalate'], api.env);
  assert.deepEqual(
    api.requests.map(({ model }) => model),
    ['claude-haiku-5-5', 'claude-sonnet-5-6', 'claude-opus-5-6'],
  );
});
