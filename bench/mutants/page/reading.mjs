// Runs in the page: what a person would call an element, and what it belongs to.
import { STATES } from './states.mjs';

export const CONTROL = 'button, a[href], [role=button], [role=tab], [role=menuitem], input[type=submit]';
export const FIELD = 'textarea, input:is([type=text], [type=email], [type=search], [type=tel], :not([type]))';

/** @param {string} text */
export const slug = (text) => (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join('-');

/** @param {Element} element */
export const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim();

/** @type {(element: Element) => Text[]} */
export function textNodes(element) {
  const inner = [...element.childNodes].flatMap((node) => (node.nodeType === 1 ? textNodes(node) : [node]));
  return inner.filter(
    (node) => node.nodeType === 3 && node.data.trim() && !node.parentElement.matches('style, script'),
  );
}

/** The siblings that are built like `element`. @param {Element} element */
export const likeIt = (element) =>
  [...(element.parentElement?.children ?? [])].filter(
    (it) => it !== element && it.tagName === element.tagName && it.classList[0] === element.classList[0],
  );

/** The text that tells a row from its siblings, outside `inner`. @type {(row: Element, inner: Element) => Text | undefined} */
export const keyOf = (row, inner) =>
  textNodes(row).find(
    (node) =>
      !inner.contains(node) &&
      /\p{L}{3}/u.test(node.data) &&
      node.data.length < 40 &&
      !likeIt(row).some((other) => textOf(other).toLowerCase().includes(node.data.trim().toLowerCase())),
  );

/** The nearest repeated container that has a name of its own. @param {Element} element */
export function rowOf(element) {
  for (let row = element.parentElement, depth = 0; row && depth < 4; row = row.parentElement, depth++)
    if (likeIt(row).length > 0 && keyOf(row, element)) return row;
  return undefined;
}

/** The state that an element's attributes name, and those that it could be in instead. @param {Element} element */
export function stateOf(element) {
  const words = slug([...element.attributes].map(({ value }) => value).join(' ')).split('-');
  const group = STATES.find((states) => states.some((it) => words.includes(it))) ?? [];
  const state = group.find((it) => words.includes(it));
  return { state, others: group.filter((it) => it !== state) };
}

/** The class that draws an element's icon, and the element that has it. @param {Element} element */
export function iconOf(element) {
  const holder = element.querySelector('i[class], svg[class], span[class*=icon]');
  return holder && !textOf(holder)
    ? { holder, name: [...holder.classList].findLast((it) => it.includes('-')) }
    : {};
}

/** A seeded choice from a list. @type {(seed: number) => <T>(items: T[]) => T} */
export function picker(seed) {
  let state = seed >>> 0;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}
