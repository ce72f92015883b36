// Runs in the page: harmless changes of ids, test ids and classes. The style sheets follow them.

const REFERENCES = ['for', 'aria-labelledby', 'aria-describedby', 'aria-controls'];
const OTHER_NAMES = ['primary', 'main', 'block', 'entry', 'unit', 'piece'];

/** @param {(name: string) => string} rename */
function renameAll(rename) {
  const known = new Set();
  for (const element of document.querySelectorAll('body *')) {
    for (const name of ['id', 'class', 'data-testid', ...REFERENCES].filter((it) =>
      element.hasAttribute(it),
    )) {
      const renamed = element
        .getAttribute(name)
        .replace(/\S+/g, (token) => (known.add(token), rename(token)));
      element.setAttribute(name, renamed);
    }
  }
  const isOfTheBody = (/** @type {string} */ name) =>
    [document.body, document.documentElement].some((it) => it.classList.contains(name));
  for (const style of document.querySelectorAll('style')) {
    style.textContent = style.textContent.replace(/(?<=^|[{}])[^{}]+\{/g, (selectors) =>
      selectors.replace(/(?<=[.#])[a-z_][\w-]*/gi, (name) =>
        known.has(name) && !isOfTheBody(name) ? rename(name) : name,
      ),
    );
  }
}

/** @param {string} name */
const hashOf = (name) => {
  const hash = [...name].reduce(
    (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0,
    2166136261,
  );
  return `${hash % 10}${hash.toString(36).slice(-4)}`;
};

/** @type {Record<string, (target: Element, pick: <T>(items: T[]) => T) => void>} */
export const RENAMES = {
  'a prefix everywhere': () => renameAll((name) => `shop-${name}`),
  'camel case everywhere': () =>
    renameAll((name) => name.replace(/[-_]+([a-z\d])/g, (_, letter) => letter.toUpperCase())),
  'a hash everywhere': () => renameAll((name) => `${name}_${hashOf(name)}`),
  'another attribute'() {
    for (const element of document.querySelectorAll('[data-testid]')) {
      element.setAttribute('data-qa', element.getAttribute('data-testid'));
      element.removeAttribute('data-testid');
    }
    renameAll((name) => name.replaceAll('-', '_'));
  },
  'other words'(target, pick) {
    const own = [target.id, target.getAttribute('data-testid'), ...target.classList];
    const word = pick(OTHER_NAMES);
    renameAll((name) =>
      own.includes(name)
        ? `${word}-${target.localName}${'-part'.repeat(own.filter(Boolean).indexOf(name))}`
        : name,
    );
  },
};
