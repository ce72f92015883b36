// Runs in the page: changes that operators share. As in an app, names that are made from the content follow it.
import { keyOf, slug, textNodes, textOf } from './reading.mjs';

/** Changes every attribute value of `element`. Tells whether any changed. @type {(element: Element, change: (value: string, name: string) => string) => boolean} */
export function changeAttributes(element, change) {
  const changed = [...element.attributes].filter(
    ({ name, value }) => name !== 'style' && change(value, name) !== value,
  );
  for (const { name, value } of changed) element.setAttribute(name, change(value, name));
  return changed.length > 0;
}

/** Replaces whole words in the element's text and attributes. @type {(element: Element, from: string, to: string) => boolean} */
export function replaceWord(element, from, to) {
  const word = new RegExp(`(?<![\\p{L}\\d])${from.replace(/[^\p{L}\d]/gu, '\\W')}(?![\\p{L}\\d])`, 'giu');
  const inCase = (/** @type {string} */ found) =>
    /^\p{Lu}/u.test(found) ? to.charAt(0).toUpperCase() + to.slice(1) : to;
  const before = element.outerHTML;
  for (const node of textNodes(element)) node.data = node.data.replace(word, inCase);
  changeAttributes(element, (value) => value.replace(word, inCase));
  return element.outerHTML !== before;
}

/** @type {(element: Element, caption: string) => boolean} */
export function recaption(element, caption) {
  const [old, [first, ...rest]] = [textOf(element), textNodes(element)];
  if (!first || old === caption || old.length > 60) return false;
  first.data = caption;
  for (const node of rest) node.data = '';
  changeAttributes(element, (value, name) => {
    if (value === old) return caption;
    return name === 'data-testid' && slug(old) ? value.replace(slug(old), slug(caption)) : value;
  });
  return true;
}

/** Makes the row around `inner` that of another record. @type {(row: Element, inner: Element, name: string) => true} */
export function rekey(row, inner, name) {
  const key = keyOf(row, inner);
  const old = slug(key.data);
  key.data = name;
  for (const element of [row, ...row.querySelectorAll('*')])
    changeAttributes(element, (value) => value.replaceAll(old, slug(name)));
  return true;
}
