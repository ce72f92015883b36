// The corpus's conditions and answer key. Each function runs in the page.

/** @import { Case } from './corpus.mjs' */

/** Defines `answerKey`, the elements at a case's paths. They are found before a condition moves any. */
export function markAnswers(/** @type {string[]} */ paths) {
  const child = (parent, step) => {
    if (step === '#shadow-root') return parent.shadowRoot;
    const [, tag, place] = /^(.+)\[(\d+)\]$/.exec(step);
    // A declared shadow root is a `template` in the file, and no element in the page.
    if (tag === 'template' && parent.shadowRoot) return parent.shadowRoot;
    return [...parent.children].filter(({ localName }) => localName.toLowerCase() === tag.toLowerCase())[
      place - 1
    ];
  };
  globalThis.answerKey = paths.map((path) => {
    const element = path.split('/').slice(1).reduce(child, document);
    if (!element) throw new Error(`cases.json has ${path}, where the page has no element`);
    return element;
  });
  return [...document.querySelectorAll('*')].indexOf(globalThis.answerKey[0]);
}

/** A selector for the target that says nothing but where it is. */
export function selectorOfAnswer() {
  const path = (element) => {
    if (element === document.documentElement) return ':root';
    const parent = element.parentNode;
    return `${path(parent instanceof ShadowRoot ? parent.host : parent)} > ${element.localName}:nth-child(${[...parent.children].indexOf(element) + 1})`;
  };
  return path(globalThis.answerKey[0]);
}

/** `deleted`: cuts out the target and the elements that count as the same control. */
export function deleteAnswers() {
  for (const element of globalThis.answerKey.splice(0)) element.remove();
}

/** `renamed`: replaces each id, class and test id by a hash, with references and style sheets in step. */
export function renameHooks() {
  const hash = (name) => {
    const mixed = [...name].reduce(
      (sum, char) => Math.imul(sum ^ char.codePointAt(0), 0x01000193),
      0x811c9dc5,
    );
    return `x${(mixed >>> 0).toString(16).padStart(8, '0')}`;
  };
  const HOOKS =
    /^(id|class|for|form|list|headers|data-(test-?id|test|cy|qa)|aria-(labelledby|describedby|controls|owns|activedescendant))$/;
  const unescaped = (name) =>
    name.replace(
      /\\([0-9a-f]{1,6}) ?|\\(.)/gi,
      (_, hex, char) => char ?? String.fromCodePoint(parseInt(hex, 16)),
    );
  const renameRules = (rules) => {
    for (const rule of rules) {
      if (rule.selectorText)
        rule.selectorText = rule.selectorText.replace(
          /\[[^\]]*\]|([.#])((?:\\[0-9a-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+)/gi,
          (whole, sign, name) => (sign ? sign + hash(unescaped(name)) : whole),
        );
      renameRules(rule.cssRules ?? []);
    }
  };
  const renameTree = (root) => {
    const ids = new Set(
      [...root.querySelectorAll('[id]')].map((element) => `#${element.getAttribute('id')}`),
    );
    for (const sheet of root.styleSheets) renameRules(sheet.cssRules);
    for (const element of root.querySelectorAll('*')) {
      for (const attribute of element.attributes) {
        if (HOOKS.test(attribute.name)) attribute.value = attribute.value.replace(/\S+/g, hash);
        else if (ids.has(attribute.value)) attribute.value = `#${hash(attribute.value.slice(1))}`;
      }
      if (element.shadowRoot) renameTree(element.shadowRoot);
    }
  };
  renameTree(document);
}

/**
 * Whether `found` is a right answer.
 * @param {[Element | number, Case['action']]} answer the element, or its place in document order
 */
export function isRight([found, action]) {
  const element = typeof found === 'number' ? document.querySelectorAll('*')[found] : found;
  const text = ({ textContent }) => textContent.replace(/\s+/g, ' ').trim();
  const isWrapperOrChild = (key) =>
    (key.contains(element) || element.contains(key)) && text(key) === text(element);
  return (
    Boolean(element) &&
    globalThis.answerKey.some(
      (key) =>
        key === element ||
        (action === 'click' && key.contains(element)) ||
        (action === 'read' && isWrapperOrChild(key)),
    )
  );
}
