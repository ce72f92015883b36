// Single exchanges with the Anthropic API's stand-in, through `self-heal check-api`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { apiError, message, proposal, startAnthropic, toolCall } from '../support/anthropic.mjs';
import { selfHeal, throwawayFolder } from '../support/executable.mjs';
import { serveJson } from '../support/loopback.mjs';

const RIGHT = proposal('[data-testid="complete-payment"]');
const right = (fields) => toolCall('propose_locators', RIGHT, fields);

async function check(replies, { options = ['--model', 'sonnet'], env, config, standIn } = {}) {
  const cwd = throwawayFolder({ 'self-healing.config.json': JSON.stringify(config ?? {}) });
  const times = [];
  const api = await startAnthropic((_request, index) => {
    times.push(performance.now());
    return replies[index] ?? replies.at(-1);
  }, standIn);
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

test('an enum value in another letter case, and null for what is not given, are understood', async () => {
  const candidate = {
    ...RIGHT.candidates[0],
    selector_type: 'CSS',
    matched_attributes: ['AriaRole'],
    risk_notes: null,
  };
  const input = { ...RIGHT, candidates: [candidate], unable_reason: null, unable_reason_detail: null };
  assert.equal((await check([toolCall('propose_locators', input)])).status, 0);
});

test('a token, a workspace and custom headers are sent, and an error does not show them', async () => {
  const env = {
    ANTHROPIC_API_KEY: '',
    ANTHROPIC_AUTH_TOKEN: 'sk-ant-stand-in-key',
    ANTHROPIC_WORKSPACE_ID: 'wrkspc_1',
    ANTHROPIC_CUSTOM_HEADERS: 'X-Team: web\r\n\r\nx-gateway-key : gate:keeper-1',
  };
  const quoting = apiError(400, 'gate:keeper-1 and sk-ant-stand-in-key are over quota');
  const { api, stdout, stderr } = await check([quoting], { env, standIn: { workspace: 'wrkspc_1' } });
  assert.deepEqual(
    [api.refused, api.headers[0]['x-team'], api.headers[0]['x-gateway-key']],
    [[], 'web', 'gate:keeper-1'],
  );
  assert.match(stderr, /‹key› and ‹key› are over quota/);
  assert.doesNotMatch(stdout, /keeper|stand-in-key/);
});

test('a redirect to another server is not followed', async () => {
  const reached = [];
  const other = await serveJson((request) => reached.push(request) && right());
  const { status, stderr } = await check([
    { status: 307, headers: { location: `${other.url}/v1/messages` } },
  ]);
  assert.deepEqual([status, reached], [2, []]);
  assert.match(stderr, /307[^]*another host/);
});

test("a company's certificate authority is trusted through NODE_EXTRA_CA_CERTS, and only so", async () => {
  const cwd = throwawayFolder();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  for (const rest of [
    '-subj /CN=authority -keyout ca.key -out ca.pem',
    '-subj /CN=server -keyout key -out cert -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE',
  ])
    execFileSync('openssl', `${request} ${rest}`.split(' '), { cwd, stdio: 'pipe' });
  const [key, cert, authority] = ['key', 'cert', 'ca.pem'].map((name) => readFileSync(join(cwd, name)));
  const saved = throwawayFolder({
    'ca.pem': `\ufeff${authority}`.replaceAll('\n', '\r\n'),
    'other.pem': 'text',
  });
  const trusting = (name) =>
    check([right()], { env: { NODE_EXTRA_CA_CERTS: join(saved, name) }, standIn: { tls: { key, cert } } });

  assert.equal((await trusting('ca.pem')).status, 0);
  const { status, first, stderr, api } = await trusting('other.pem');
  assert.deepEqual([status, api.headers], [1, []]);
  assert.match(first.detail, /certificate/);
  assert.match(stderr, /NODE_EXTRA_CA_CERTS names .*other\.pem, which is ignored/);
});

test('a request that a batch could not run fails the command only if it never will', async () => {
  const options = ['--model', 'sonnet', '--batch'];
  for (const [error, expected, fix] of [
    [400, 2, /invalid_request_error[^]*check-api/],
    [402, 2, /billing_error[^]*spend limits/],
    [529, 1, /overloaded_error/],
  ]) {
    const { status, stdout, stderr } = await check([apiError(error)], { options });
    assert.equal(status, expected);
    assert.match(stdout + stderr, fix);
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
  ['a key of several workspaces', { standIn: { workspace: 'wrkspc_1' } }, /Set ANTHROPIC_WORKSPACE_ID/],
  [
    'a retired model in a batch',
    { config: { models: retired }, options: ['--batch'] },
    /not_found[^]*model ids/,
  ],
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
