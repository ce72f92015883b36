// Builds a page as a tree, so that the answer key comes from how the page was made.

/**
 * @typedef {{ tag: string, attributes: Attributes, children: Content[] }} Tag
 * @typedef {Tag | string} Content
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 *   `is` names the element for the answer key and `also` names the control that it wraps. Neither is written.
 * @typedef {{ lang?: string, dir?: string, title: string, style?: string, body: Content[] }} Page
 * @typedef {{ before: Page, after: Page, actions: Record<string, 'click' | 'type' | 'read'> }} Scene
 *   `actions` has one case for each name. A name that the later page lacks was removed.
 */

const SHADOW_ROOT = '#shadow-root';
const VOID_TAGS = new Set(['input', 'img', 'hr', 'br']);
const BASE_STYLE = 'body{font:14px sans-serif;margin:16px}td,th{padding:4px 12px}nav a{margin:0 8px}';

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Content | false | undefined | (Content | false | undefined)[])} children
 * @returns {Tag}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat().filter(Boolean) };
}

/**
 * An open shadow root, as the first child of its host.
 * @param {...(Content | false | Content[])} children
 */
export function shadowRoot(...children) {
  return h(SHADOW_ROOT, {}, ...children);
}

/** @param {unknown} text */
function escaped(text) {
  return String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

/**
 * @param {Page} page
 * @returns {{ html: string, paths: Map<string, string>, wrappers: Map<string, string[]> }}
 */
export function render({ lang = 'en', dir = 'ltr', title, style = '', body }) {
  const paths = new Map();
  const wrappers = new Map();

  /** @type {(children: Content[], parentPath: string) => string} */
  const renderAll = (children, parentPath) => {
    const seen = new Map();
    const parts = children.map((child) => {
      if (typeof child === 'string') return escaped(child);
      if (child.tag === SHADOW_ROOT)
        return `<template shadowrootmode="open">${renderAll(child.children, `${parentPath}/${SHADOW_ROOT}`)}</template>`;
      seen.set(child.tag, (seen.get(child.tag) ?? 0) + 1);
      return renderOne(child, `${parentPath}/${child.tag}[${seen.get(child.tag)}]`);
    });
    return parts.join('');
  };

  /** @type {(element: Tag, path: string) => string} */
  const renderOne = ({ tag, attributes: { is, also, ...attributes }, children }, path) => {
    if (paths.has(is)) throw new Error(`Two elements of "${title}" are named ${is}.`);
    if (is) paths.set(is, path);
    if (also) wrappers.set(also, [...(wrappers.get(also) ?? []), path]);
    const written = Object.entries(attributes)
      .filter(([, value]) => value !== undefined && value !== false)
      .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escaped(value)}"`));
    const opening = `<${tag}${written.join('')}>`;
    return VOID_TAGS.has(tag) ? opening : `${opening}${renderAll(children, path)}</${tag}>`;
  };

  const head = `<head><meta charset="utf-8"><title>${escaped(title)}</title><style>${BASE_STYLE}${style}</style></head>`;
  const content = renderAll(body.filter(Boolean), '/html[1]/body[1]');
  const html = `<!DOCTYPE html>\n<html lang="${lang}" dir="${dir}">${head}<body>${content}</body></html>\n`;
  return { html, paths, wrappers };
}

/**
 * One case for each item and part, named `item/part`.
 * @param {string[]} items
 * @param {Scene['actions']} parts
 * @returns {Scene['actions']}
 */
export function casesFor(items, parts) {
  const named = (/** @type {string} */ item) =>
    Object.entries(parts).map(([part, action]) => [`${item}/${part}`, action]);
  return Object.fromEntries(items.flatMap(named));
}
