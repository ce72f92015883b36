// The shop's back end. It keeps nothing, because a browser may stop a service worker at any time.
import { pause, randomDigits, refuse, reply } from './replies.js';

/** @typedef {import('./replies.js').Handler} Handler */

const QUOTE_DELAY_MS = 1500;
const DECLINED_CARD_ENDING = '0002';

/** @type {Handler} */
export const health = () => reply({ status: 'ok' });

/** @type {Handler} */
export function order({ body: { quantity } }) {
  if (!Number.isInteger(quantity) || quantity < 1)
    return refuse(422, 'quantity must be a whole number from 1');
  return reply({ id: randomDigits(6), quantity, status: 'confirmed' }, 201);
}

/** @type {Handler} */
export function payment({ body }) {
  const card = String(body.card ?? '').replaceAll(' ', '');
  if (!/^\d{16}$/.test(card)) return refuse(422, 'card must have 16 digits');
  return card.endsWith(DECLINED_CARD_ENDING)
    ? refuse(402, 'The card was declined')
    : reply({ status: 'paid' });
}

/** @type {Handler} */
export function ticket({ body: { subject } }) {
  if (typeof subject !== 'string' || !subject.trim()) return refuse(422, 'subject must not be empty');
  return reply({ id: randomDigits(4), subject, status: 'open' }, 201);
}

/** @type {Handler} */
export async function quote() {
  await pause(QUOTE_DELAY_MS);
  return reply({ price: '€12.40' });
}
