import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startPlayground } from '../../playground/server.mjs';
import { resolveState } from '../../playground/site/shell/states.js';

const playground = await startPlayground();
after(() => playground.close());

async function call(route, body) {
  const request = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`${playground.url}/api/${route}`, request);
  return { status: response.status, ...(await response.json()) };
}
const statusOf = async (path, request) => (await fetch(`${playground.url}/${path}`, request)).status;

test('the state comes from the URL, then the browser, then the shared flag', () => {
  for (const [query, stored, flag, state] of [
    ['break', 'gone', 'gone', 'on'],
    ['gone', 'on', 'on', 'gone'],
    ['break=0', 'on', 'on', 'off'],
    ['gone=FALSE', 'on', 'on', 'off'],
    ['gone=0&break=1', null, 'off', 'on'],
    ['', 'gone', 'on', 'gone'],
    ['', 'nonsense', 'on', 'on'],
  ]) {
    assert.equal(resolveState({ query: new URLSearchParams(query), stored, flag }).state, state, query);
  }
});

test('each route answers with its status', async () => {
  const post = (body) => ({ method: 'POST', body });
  for (const [path, status, request] of [
    ['checkout', 200],
    ['no/such/page', 404],
    ['api/health', 200],
    ['api/health?gone', 503],
    ['api/nothing', 404],
    ['api/order', 405],
    ['api/order', 201, post('{"quantity":2}')],
    ['api/order', 422, post('{"quantity":0}')],
    ['api/order', 400, post('not json')],
    ['api/order', 413, post('x'.repeat(70_000))],
    ['api/payment', 402, post('{"card":"4000 0000 0000 0002"}')],
    ['api/ticket', 201, post('{"subject":"Ink"}')],
    ['api/status/418', 418],
    ['api/status/204', 204],
    ['api/status/99', 400],
    ['api/latency/5', 200],
    ['api/latency/soon', 400],
    ['flag', 400, { method: 'PUT', body: 'sideways' }],
  ]) {
    assert.equal(await statusOf(path, request), status, path);
  }
});

test('a one-time code works once, with its own challenge, until it expires', async () => {
  const [fresh, old] = [await call('code', {}), await call('code', { expired: true })];
  assert.equal((await call('verify', fresh)).status, 'verified');
  for (const challenge of [fresh.challenge, `${fresh.challenge}.again`])
    assert.equal((await call('verify', { ...fresh, challenge })).error, 'That code has been used');
  assert.equal((await call('verify', { ...fresh, code: 'other' })).status, 401);
  assert.equal((await call('verify', old)).status, 410);
});

test('latency is capped at ten seconds', async ({ mock }) => {
  const { latency } = await import('../../playground/site/api/probes.js');
  mock.timers.enable({ apis: ['setTimeout'] });
  const answer = latency({ argument: '999999' });
  mock.timers.tick(10_000);
  assert.deepEqual(await (await answer).json(), { waited: 10_000 });
});
