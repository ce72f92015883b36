// Sign-in, one-time codes and basic auth. They show secrets to a healing tool; they protect nothing.
import { randomDigits, refuse, reply } from './replies.js';

/** @typedef {import('./replies.js').Handler} Handler */

const ACCOUNT = {
  salt: 'ee63263fd4c2b3114e8503b1996ad010',
  digest: 'd0ce780f00fa5fa7020f639e28adef65cf90526dc8b75f81c59848e0cf249aeb',
};
const ITERATIONS = 100_000;
const CODE_LIFE_MS = 10 * 60_000;

/** PBKDF2 with SHA-256, in hexadecimal. @param {unknown[]} secrets @param {string} salt */
async function digestOf(secrets, salt) {
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey('raw', bytes(JSON.stringify(secrets)), 'PBKDF2', false, [
    'deriveBits',
  ]);
  const method = { name: 'PBKDF2', hash: 'SHA-256', salt: bytes(salt), iterations: ITERATIONS };
  const digest = new Uint8Array(await crypto.subtle.deriveBits(method, key, 256));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** @type {Handler} */
export async function login({ body: { username, password } }) {
  const accepted = (await digestOf([username, password], ACCOUNT.salt)) === ACCOUNT.digest;
  return accepted ? reply({ username }) : refuse(401, 'Wrong username or password');
}

/** Issues a code, and a challenge from which `checkCode` can verify it. @type {Handler} */
export async function issueCode({ body }) {
  const code = randomDigits(6);
  const expires = Date.now() + (body.expired ? -1 : CODE_LIFE_MS);
  return reply({ code, challenge: `${expires}.${await digestOf([code], String(expires))}` }, 201);
}

/** @type {Handler} */
export async function checkCode({ body: { code, challenge }, spend }) {
  const [expires, digest] = String(challenge).split('.');
  if ((await digestOf([code], expires)) !== digest) return refuse(401, 'That code is wrong');
  if (Number(expires) < Date.now()) return refuse(410, 'That code has expired');
  return (await spend(digest)) ? reply({ status: 'verified' }) : refuse(410, 'That code has been used');
}

/** Accepts any pair, and names its user. @type {Handler} */
export function basicAuth({ request }) {
  const pair = /^Basic ((?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?)$/i.exec(
    request.headers.get('authorization') ?? '',
  );
  if (pair) return reply({ user: atob(pair[1]).split(':')[0] });
  return reply({ error: 'Send any user and password' }, 401, {
    'www-authenticate': 'Basic realm="playground"',
  });
}
