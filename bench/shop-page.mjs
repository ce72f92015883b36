// An order screen of any size: a toolbar, a form, and a table whose rows all look alike.
import { Random } from './random.mjs';

const GOODS =
  'apple basil cocoa dates endive fennel garlic hazel iris juniper kale lemon mango nutmeg olive pepper quince radish sage thyme'.split(
    ' ',
  );
const CITIES = 'Oslo Lima Pune Kyoto Accra Quito Perth Turin Hanoi Cork'.split(' ');
const ELEMENTS_PER_ROW = 10;

/** Names for `count` distinct controls, such as `basil-lima`. */
export const controlNames = (/** @type {number} */ count) =>
  Array.from({ length: count }, (_, n) =>
    `${GOODS[n % GOODS.length]}-${CITIES[Math.floor(n / GOODS.length)]}`.toLowerCase(),
  );

/** @typedef {'click' | 'fill' | 'check'} Use */

/** @type {(index: number) => Use} */
export const useOf = (index) => ['click', 'fill', 'click', 'fill', 'check'][index % 5];

const VERBS = { click: 'Add', fill: 'Note on', check: 'Wrap' };

/** @type {(id: string, use: Use) => string} */
export const nameOf = (id, use) => `${VERBS[use]} ${id.replace('-', ' ')}`;

/** @type {Record<Use, (id: string, name: string) => string>} */
const CONTROLS = {
  click: (id, name) => `<button id="${id}" class="btn" type="button">${name}</button>`,
  fill: (id, name) => `<label>${name} <input id="${id}" class="field"></label>`,
  check: (id, name) => `<label><input id="${id}" type="checkbox"> ${name}</label>`,
};

/**
 * Each click changes the page, as it would in an application, so no snapshot serves twice.
 * @param {{ elements: number, drifted?: boolean, controls?: string[] }} options
 */
export function shopPage({ elements, drifted = false, controls = [] }) {
  const random = new Random('shop');
  const pick = (/** @type {string[]} */ words) => words[random.below(words.length)];
  const row = (
    /** @type {number} */ n,
  ) => `<tr class="order"><td><input type="checkbox" aria-label="Select"></td>
    <td><a href="/orders/${1000 + n}">Order ${1000 + n}</a></td><td>${pick(GOODS)} for ${pick(CITIES)}</td>
    <td class="sum">${random.below(900)}.00</td><td><button class="btn edit">Edit</button><button class="btn">Copy</button></td></tr>`;
  const form = controls.map((id, index) => CONTROLS[useOf(index)](id, nameOf(id, useOf(index)))).join('');
  const rest = elements - 16 - (form.match(/<\w/g)?.length ?? 0);
  const rows = Array.from({ length: Math.round(rest / ELEMENTS_PER_ROW) }, (_, n) => row(n));
  return `<!doctype html><html lang="en"><title>Orders</title><h1>Orders</h1>
    <nav class="toolbar"><button id="print" class="btn">Print</button>
    <button id="${drifted ? 'download' : 'export'}" class="btn">Export orders</button>
    <button id="share" class="btn">Share</button></nav><p role="status">Ready</p><form>${form}</form>
    <main><table><tbody>${rows.join('')}</tbody></table></main>
    <script>onclick = ({ target }) => (document.querySelector('[role=status]').textContent = target.id)</script>`;
}
