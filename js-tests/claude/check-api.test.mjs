// Single exchanges with the Anthropic API's stand-in, through `self-heal check-api`.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { apiError, message, proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { selfHeal, throwawayFolder } from '../support/executable.mjs';

const RIGHT = proposal('[data-testid="complete-payment"]');
const right = (fields) => toolCall('propose_locators', RIGHT, fields);

async function check(replies, { options = ['--model', 'sonnet'], env, config } = {}) {
  const cwd = throwawayFolder({ 'self-healing.config.json': JSON.stringify(config ?? {}) });
  const times = [];
  const api = await startAnthropic((_request, index) => {
    times.push(performance.now());
    return replies[index] ?? replies.at(-1);
  });
  const result = await selfHeal(['check-api', '--json', ...options], { cwd, env: { ...api.env, ...env } });
  await api.close();
  return { ...result, first: result.json.checks?.[0], api, cwd, times };
}

test('each model gets a request that the API accepts, with a cached prefix and a strict tool', async () => {
  for (const [options, models] of [
    [[], ['claude-haiku-5-5', 'claude-sonnet-5-6']],
    [['--model', 'opus'], ['claude-opus-5-6']],
    [['--model', 'haiku', '--batch'], ['claude-haiku-5-5']],
  ]) {
    const { status, api, cwd } = await check([right()], { options });
    assert.deepEqual([status, api.refused, api.requests.map((request) => request.model)], [0, [], models]);
    const [{ system, tools, messages }] = api.requests;
    assert.deepEqual([system.at(-1).cache_control, tools[0].strict], [{ type: 'ephemeral' }, true]);
    assert.match(messages[0].content, /#pay[^]*Pay now[^]*Complete payment/);
    assert.deepEqual(readdirSync(cwd), ['self-healing.config.json']);
  }
});

test('the cost follows the usage and the configured price', async () => {
  const usage = {
    input_tokens: 1000,
    output_tokens: 100,
    cache_creation_input_tokens: 400,
    cache_read_input_tokens: 5000,
  };
  const models = { haiku: { id: 'claude-haiku-4-5', inputUsdPerMillion: 1, outputUsdPerMillion: 5 } };
  const { json, api } = await check([right({ usage })], {
    options: ['--model', 'haiku'],
    config: { models },
  });
  assert.deepEqual([json.costUsd, api.requests[0].model], [0.0025, 'claude-haiku-4-5']);
});

test('429 and 529 are retried, after the wait that the API asks for', async () => {
  const { status, times } = await check([
    apiError(429, 'Slow down', { 'retry-after': '1' }),
    apiError(529),
    right(),
  ]);
  assert.deepEqual([status, times.length], [0, 3]);
  assert.ok(times[1] - times[0] >= 990);
});

test('a lost reply counts at its highest cost, so its retry can meet the cap', async () => {
  const { first, json, api } = await check([{ hangUp: true }, right()], {
    options: ['--model', 'sonnet', '--cost-cap-usd', '0.15'],
  });
  assert.match(first.detail, /cost cap/);
  assert.ok(api.requests.length === 1 && json.costUsd > 0.08 && json.costUsd <= 0.15);
});

for (const [name, reply, requests, detail] of [
  ['an API that stays overloaded', apiError(529), 3, /529 overloaded_error.*req_1/],
  [
    'an API that asks for no retry',
    apiError(500, 'Broken', { 'x-should-retry': 'false' }),
    1,
    /500 api_error/,
  ],
  ['a cut-off reply', right({ stop_reason: 'max_tokens' }), 1, /cut off/],
  ['a reply without a tool call', message([{ type: 'text', text: 'Use #pay' }]), 1, /without a tool call/],
  ['an unknown field', toolCall('propose_locators', { ...RIGHT, confidence: 1 }), 1, /schema.*confidence/],
  ['the failed selector again', toolCall('propose_locators', proposal('#pay')), 1, /tried before/],
  ['another element', toolCall('propose_locators', proposal('a')), 1, /did not name/],
  ['giving up', toolCall('propose_locators', proposal()), 1, /no_semantic_match_in_dom/],
]) {
  test(`${name} fails the check, and is named`, async () => {
    const { status, first, api } = await check([reply]);
    assert.deepEqual([status, first.ok, api.requests.length], [1, false, requests]);
    assert.match(first.detail, detail);
  });
}

const retired = { sonnet: { id: 'claude-sonnet-4', inputUsdPerMillion: 3, outputUsdPerMillion: 15 } };
for (const [name, setup, problem] of [
  ['no key', { env: { ANTHROPIC_API_KEY: ' ' } }, /ANTHROPIC_API_KEY is not set/],
  ['a wrong key', { env: { ANTHROPIC_API_KEY: 'sk-mistyped' } }, /401[^]*Check ANTHROPIC_API_KEY/],
  ['a retired model', { config: { models: retired } }, /404[^]*model ids/],
  [
    'an address with no scheme',
    { env: { ANTHROPIC_BASE_URL: 'no address' } },
    /ANTHROPIC_BASE_URL is not an http/,
  ],
]) {
  test(`${name} is a failure of the command, with a next step`, async () => {
    const { status, stdout, stderr } = await check([right()], setup);
    assert.equal(status, 2);
    assert.match(stderr, problem);
    assert.doesNotMatch(stdout + stderr, /sk-mistyped/);
  });
}
