// What API handlers take and give.

/**
 * @typedef {object} Call
 * @property {Request} request
 * @property {Record<string, unknown>} body The JSON body of a POST.
 * @property {string} argument The path segment after the route's name.
 * @property {Spend} spend
 */
/** @typedef {(ticket: string) => boolean | Promise<boolean>} Spend Uses a ticket up. False if it was already. */
/** @typedef {(call: Call) => Response | Promise<Response>} Handler */

const BODILESS = [204, 205, 304];

/** @param {object} data @param {number} [status] @param {Record<string, string>} [headers] */
export const reply = (data, status = 200, headers = {}) =>
  BODILESS.includes(status) ? new Response(null, { status }) : Response.json(data, { status, headers });

/** @param {number} status @param {string} error */
export const refuse = (status, error) => reply({ error }, status);

/** A whole number from a path segment, or NaN. @param {string} text */
export const wholeNumber = (text) => (/^\d+$/.test(text) ? Number(text) : NaN);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} count */
export const randomDigits = (count) =>
  Array.from(crypto.getRandomValues(new Uint32Array(count)), (value) => value % 10).join('');
