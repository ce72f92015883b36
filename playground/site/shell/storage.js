// localStorage as JSON, for a browser that may refuse it. `?storage=blocked` imitates one that does.

const imitatesBlock = new URLSearchParams(location.search).get('storage') === 'blocked';

/** @returns {Storage | undefined} */
function openStorage() {
  try {
    return imitatesBlock ? undefined : localStorage;
  } catch {
    return undefined;
  }
}

const storage = openStorage();
export const storageBlocked = storage === undefined;

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function load(key, fallback) {
  const text = storage?.getItem(`playground.${key}`);
  if (text === null || text === undefined) return fallback;
  try {
    return JSON.parse(text);
  } catch {
    // A person who sets the state in the console writes `on`, not `"on"`.
    return /** @type {T} */ (text);
  }
}

/** @param {string} key @param {unknown} value `undefined` removes the key. */
export function save(key, value) {
  if (value === undefined) storage?.removeItem(`playground.${key}`);
  else storage?.setItem(`playground.${key}`, JSON.stringify(value));
}
