// Routes that answer however the caller asks, or say what the caller sent.
import { pause, refuse, reply, wholeNumber } from './replies.js';

/** @typedef {import('./replies.js').Handler} Handler */

const MAX_LATENCY_MS = 10_000;
const SECRET_HEADERS = ['authorization', 'proxy-authorization', 'cookie'];

/** @type {Handler} */
export function status({ argument }) {
  const code = wholeNumber(argument);
  return code >= 200 && code <= 599
    ? reply({ status: code }, code)
    : refuse(400, 'Use a status from 200 to 599');
}

/** @type {Handler} */
export async function latency({ argument }) {
  const waited = Math.min(wholeNumber(argument), MAX_LATENCY_MS);
  if (Number.isNaN(waited)) return refuse(400, 'Use a whole number of milliseconds');
  await pause(waited);
  return reply({ waited });
}

/** @type {Handler} */
export function headers({ request }) {
  const shown = [...request.headers].map(([name, value]) => [
    name,
    SECRET_HEADERS.includes(name) ? '(sent)' : value,
  ]);
  return reply(Object.fromEntries(shown));
}
