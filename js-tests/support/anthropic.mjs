// A loopback stand-in for the Anthropic API: Messages and Message Batches, with scripted replies.
import { batchFaults, messageFaults } from './anthropic-rules.mjs';
import { serveJson } from './loopback.mjs';

/** @typedef {import('./loopback.mjs').Response} Response */

const KEY = 'sk-ant-stand-in-key';
const MODELS = ['claude-haiku-5-5', 'claude-sonnet-5-6', 'claude-opus-5-6', 'claude-haiku-4-5'];
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
};

/**
 * A message with these blocks. `fields` replace the message's own, such as `stop_reason` or `usage`.
 * @param {object[]} content
 * @param {object} [fields]
 * @returns {Response}
 */
export function message(content, fields = {}) {
  const thinking = { type: 'thinking', thinking: '', signature: 'c2lnbmF0dXJl' };
  const usage = { input_tokens: 1000, output_tokens: 200, cache_read_input_tokens: null };
  const head = { id: 'msg_1', type: 'message', role: 'assistant', stop_reason: 'end_turn', usage };
  return { body: { ...head, content: [thinking, ...content], ...fields } };
}

/**
 * A message that calls a tool.
 * @param {string} name
 * @param {unknown} input
 * @param {object} [fields]
 * @returns {Response}
 */
export function toolCall(name, input, fields = {}) {
  return message([{ type: 'tool_use', id: 'toolu_1', name, input }], { stop_reason: 'tool_use', ...fields });
}

/**
 * An input for `propose_locators` that names these selectors, or gives up if there are none.
 * @param {...string} selectors
 * @returns {object}
 */
export function proposal(...selectors) {
  if (selectors.length === 0)
    return { candidates: [], unable_to_match: true, unable_reason: 'no_semantic_match_in_dom' };
  const rest = { selector_type: 'css', matched_attributes: ['ariaRole'], rationale: 'It has the same role.' };
  return { candidates: selectors.map((selector) => ({ selector, ...rest })), unable_to_match: false };
}

/**
 * An error in the API's format.
 * @param {number} status
 * @param {string} [text]
 * @param {Record<string, string>} [headers]
 * @returns {Response}
 */
export function apiError(status, text = 'Try again later', headers = { 'retry-after-ms': '1' }) {
  const body = { type: 'error', error: { type: ERROR_TYPES[status], message: text } };
  return { status, headers: { 'request-id': 'req_1', ...headers }, body };
}

/**
 * Starts the stand-in. `reply` answers each valid message request, alone or in a batch.
 *
 * `requests` lists those requests and `refused` the reasons for turning others down. A batch ends at
 * its second poll, unless `holdBatches` is set. With `workspace`, the key is one that spans several.
 * @param {(request: any, index: number) => Response | Promise<Response>} reply
 * @param {{ workspace?: string, tls?: { key: Buffer, cert: Buffer } }} [options]
 */
export async function startAnthropic(reply, { workspace, tls } = {}) {
  const standIn = { requests: [], headers: [], refused: [], batches: [], holdBatches: false };
  const refuse = (status, reason) => {
    standIn.refused.push(reason);
    return apiError(status, reason, {});
  };

  function answer(request) {
    if (!MODELS.includes(request.model)) return refuse(404, `model: ${request.model}`);
    const faults = messageFaults(request);
    if (faults.length > 0) return refuse(400, faults.join('; '));
    return reply(request, standIn.requests.push(request) - 1);
  }

  async function createBatch({ requests }) {
    const batch = { id: `msgbatch_${standIn.batches.length + 1}`, polls: 0, results: [] };
    for (const { custom_id, params } of requests) {
      const { status, body } = await answer(params);
      const result = status ? { type: 'errored', error: body } : { type: 'succeeded', message: body };
      // The API promises no order.
      batch.results.unshift(JSON.stringify({ custom_id, result }));
    }
    standIn.batches.push(batch);
    return { body: { id: batch.id, type: 'message_batch', processing_status: 'in_progress' } };
  }

  function readBatch(url) {
    const [, id, wantsResults] = url.pathname.match(/^\/v1\/messages\/batches\/(\w+)(\/results)?$/) ?? [];
    const batch = standIn.batches.find((known) => known.id === id);
    if (!batch) return refuse(404, `${url.pathname} was not found`);
    const ended = ++batch.polls > 1 && !standIn.holdBatches;
    if (wantsResults) return ended ? { body: batch.results.join('\n') } : refuse(400, 'the batch is running');
    const state = ended ? { processing_status: 'ended', results_url: `${url}/results` } : {};
    return { body: { id, processing_status: 'in_progress', results_url: null, ...state } };
  }

  const server = await serveJson(({ method, url, headers, body }) => {
    standIn.headers.push(headers);
    if (headers.authorization !== `Bearer ${KEY}`) return refuse(401, 'invalid API key');
    if (headers['anthropic-version'] !== '2026-10-21') return refuse(400, 'unknown anthropic-version');
    if (workspace && headers['anthropic-workspace-id'] !== workspace)
      return refuse(400, 'anthropic-workspace-id is required with this key');
    if (method === 'GET') return readBatch(url);
    if (headers['content-type'] !== 'application/json') return refuse(400, 'the body must be JSON');
    if (url.pathname === '/v1/messages') return answer(body);
    if (url.pathname !== '/v1/messages/batches') return refuse(404, `${url.pathname} was not found`);
    const faults = batchFaults(body);
    return faults.length > 0 ? refuse(400, faults.join('; ')) : createBatch(body);
  }, tls);
  const env = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: server.url, NO_PROXY: '127.0.0.1' };
  return Object.assign(standIn, server, { env });
}
