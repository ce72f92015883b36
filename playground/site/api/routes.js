// The API, in terms of Request and Response, so that the server and the service worker share it.
import { resolveState } from '../shell/states.js';
import * as credentials from './credentials.js';
import * as probes from './probes.js';
import { refuse } from './replies.js';
import * as shop from './shop.js';

/**
 * `outage` marks the routes that answer 503 in the `gone` state.
 * @type {{ method: string, path: string, about: string, outage?: boolean, handler: import('./replies.js').Handler }[]}
 */
export const ROUTES = [
  { method: 'GET', path: 'health', about: 'Whether the shop is up', outage: true, handler: shop.health },
  { method: 'POST', path: 'order', about: 'Orders { quantity }', outage: true, handler: shop.order },
  { method: 'POST', path: 'payment', about: 'Charges { card }', outage: true, handler: shop.payment },
  { method: 'POST', path: 'ticket', about: 'Files { subject }', outage: true, handler: shop.ticket },
  { method: 'GET', path: 'quote', about: 'A price, after 1.5 s', outage: true, handler: shop.quote },
  { method: 'POST', path: 'code', about: 'Issues a one-time code', handler: credentials.issueCode },
  { method: 'POST', path: 'verify', about: 'Checks { code, challenge }', handler: credentials.checkCode },
  { method: 'POST', path: 'login', about: 'Checks { username, password }', handler: credentials.login },
  { method: 'GET', path: 'basic-auth', about: 'Asks for basic auth', handler: credentials.basicAuth },
  { method: 'GET', path: 'headers', about: 'The request’s headers', handler: probes.headers },
  { method: 'GET', path: 'status/{code}', about: 'Answers with that status', handler: probes.status },
  { method: 'GET', path: 'latency/{ms}', about: 'Waits, for 10 s at most', handler: probes.latency },
];

/**
 * @param {string} path What follows `api/`, without the query.
 * @param {Request} request
 * @param {string} flag The shared flag.
 * @param {import('./replies.js').Spend} spend
 * @returns {Promise<Response>}
 */
export async function answerApi(path, request, flag, spend) {
  const segments = path.split('/');
  const route = ROUTES.find((known) => {
    const pattern = known.path.split('/');
    return pattern[0] === segments[0] && pattern.length === segments.length;
  });
  if (!route)
    return refuse(404, `No such route. Use one of: ${ROUTES.map((known) => known.path).join(', ')}`);
  if (route.method !== request.method) return refuse(405, `Use ${route.method}`);

  const { state } = resolveState({ query: new URL(request.url).searchParams, flag });
  if (route.outage && state === 'gone') return refuse(503, 'The service is unavailable');
  const body = request.method === 'POST' ? await request.json().catch(() => null) : {};
  if (body?.constructor !== Object) return refuse(400, 'Send a JSON object');
  return route.handler({ request, body, argument: segments[1] ?? '', spend });
}
