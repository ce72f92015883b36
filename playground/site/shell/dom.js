// Builds elements. Strings become text nodes, so nothing from a URL or a file turns into markup.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children @returns {(Node | string)[]} */
export const present = (children) =>
  children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);

/**
 * @param {string} shorthand A tag with an id and classes, such as `button#pay.wide`.
 * @param {(Attributes | Child)[]} parts Plain objects are attributes and `on…` listeners; the rest are children.
 * @returns {any}
 */
export function h(shorthand, ...parts) {
  const [tag, ...marks] = shorthand.split(/(?=[#.])/);
  const element = document.createElement(tag);
  for (const mark of marks) {
    if (mark.startsWith('#')) element.id = mark.slice(1);
    else element.classList.add(mark.slice(1));
  }
  for (const part of present(parts)) {
    if (part.constructor === Object) setAttributes(element, part);
    else element.append(part);
  }
  return element;
}

/** @param {HTMLElement} element @param {Attributes} attributes */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
}

/** @param {ParentNode} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}
