// A generated suite: ten tests a file, ten locators a test, and one of the ten drifts.
const FIELDS = 'Customer Address Carrier Weight Coupon Invoice Currency Warehouse Notes Schedule'.split(' ');

/** Letters, since a long number would be taken for a generated id. */
const nameOf = (/** @type {number} */ test) => `${test}`.replace(/\d/g, (digit) => 'bcdfghjklm'[digit]);

/** @type {(test: number) => string} */
export const fileOf = (test) => `tests/part-${Math.floor(test / 10)}.spec.js`;

/** @type {(test: number) => string[]} */
export const selectorsOf = (test) => FIELDS.map((field) => `#${field.toLowerCase()}-${nameOf(test)}`);

/** @type {(test: number) => string} */
export const driftingSelectorOf = (test) => selectorsOf(test)[test % FIELDS.length];

/** @type {(test: number, drifted: boolean) => string} */
export function markupOf(test, drifted) {
  const buttons = selectorsOf(test).map((selector, index) => {
    const id = drifted && selector === driftingSelectorOf(test) ? 'renamed' : selector.slice(1);
    return `<button id="${id}" name="${FIELDS[index].toLowerCase()}">${FIELDS[index]}</button>`;
  });
  return `<main><h1>Order ${nameOf(test)}</h1>${buttons.join(' ')}</main>`;
}
