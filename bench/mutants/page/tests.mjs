// Runs in the page: the tests that a person might write for an element.
import { CONTROL, FIELD, iconOf, keyOf, rowOf, slug, textOf } from './reading.mjs';

const quoted = JSON.stringify;
const isPlain = (/** @type {string} */ name) => /^[a-z][\w-]{2,}$/i.test(name) && !/\d{3}/.test(name);
const count = (/** @type {string} */ selector, /** @type {ParentNode} */ root = document) =>
  root.querySelectorAll(selector).length;
const css = (/** @type {string} */ selector) => count(selector) === 1 && `locator(${quoted(selector)})`;
const classesOf = (/** @type {Element} */ element) => [...element.classList].filter(isPlain);
const shortText = (/** @type {Element} */ element) =>
  /^.{2,50}$/.test(textOf(element)) ? textOf(element) : '';
const ROLES = { BUTTON: 'button', A: 'link', H1: 'heading', H2: 'heading', H3: 'heading', H4: 'heading' };

/** A page that has no test id for the element gets one, made from its text. @param {Element} element */
export const testIdFor = (element) =>
  element.getAttribute('data-testid') ?? (shortText(element) && `${slug(shortText(element))}-item`);

/** Each gives the source of a locator, if the element allows one of its kind. @type {Record<string, (element: Element) => unknown>} */
const LOCATORS = {
  id: ({ id }) => isPlain(id) && css(`#${id}`),
  class(element) {
    const names = classesOf(element);
    const choices = [...names.map((it) => `.${it}`), ...names.slice(1).map((it) => `.${names[0]}.${it}`)];
    return choices.toReversed().map(css).find(Boolean);
  },
  'test id': (element) => testIdFor(element) && `getByTestId(${quoted(testIdFor(element))})`,
  role(element) {
    const role = element.getAttribute('role') ?? ROLES[element.tagName];
    return (
      role &&
      element.matches(`${CONTROL}, h1, h2, h3, h4`) &&
      shortText(element) &&
      `getByRole(${quoted(role)}, { name: ${quoted(shortText(element))}, exact: true })`
    );
  },
  text: (element) =>
    !element.children.length &&
    shortText(element) &&
    `getByText(${quoted(shortText(element))}, { exact: true })`,
  label: ({ labels }) => labels?.[0] && shortText(labels[0]) && `getByLabel(${quoted(shortText(labels[0]))})`,
  attribute: (element) =>
    [...element.attributes]
      .filter(
        ({ name, value }) =>
          /^(href|src|name|placeholder|title|aria-(label|selected|current)|data-(?!testid)[\w-]+)$/.test(
            name,
          ) &&
          /^[^"\\\n]{1,60}$/.test(value) &&
          value !== '#',
      )
      .map(({ name, value }) => css(`${element.localName}[${name}="${value}"]`))
      .find(Boolean),
  icon: (element) =>
    isPlain(iconOf(element).name ?? '') && css(`${element.localName}:has(> .${iconOf(element).name})`),
  row(element) {
    const row = rowOf(element);
    const inner = row && classesOf(element).findLast((it) => count(`.${it}`, row) === 1);
    if (!inner) return false;
    const rows = row.localName + (classesOf(row)[0] ? `.${classesOf(row)[0]}` : '');
    return `locator(${quoted(rows)}, { hasText: ${quoted(keyOf(row, element).data.trim())} }).locator(".${inner}")`;
  },
};

/** The body of each kind of test. @type {Record<string, (it: string, element: Element) => unknown>} */
const USES = {
  presence: (it) => `await expect(${it}).toBeVisible();`,
  text: (it, element) =>
    shortText(element) && `await expect(${it}).toHaveText(${quoted(shortText(element))});`,
  click: (it, element) => element.matches(CONTROL) && `await ${it}.click();`,
  'click and check': (it, element) =>
    element.matches(CONTROL) &&
    `await ${it}.click(); await expect(page.locator("output[form]")).toHaveText("Request sent");`,
  fill: (it, element) => element.matches(FIELD) && `await ${it}.fill("Quito");`,
  absence: (it, element) =>
    !element.matches(`${CONTROL}, ${FIELD}`) &&
    `const it = ${it}; await expect(it).toBeVisible(); await page.getByRole("button", { name: "Tidy up" }).click(); await expect(it).toBeHidden();`,
};

/**
 * @typedef {{ locator: string, use: string, body: string, single?: string }} Draft `single` is a locator that must match once.
 * @type {(element: Element) => Draft[]}
 */
export function draftsFor(element) {
  const sources = Object.entries(LOCATORS).map(([locator, write]) => [locator, write(element)]);
  const single = sources.flatMap(([locator, source]) =>
    Object.entries(USES).map(([use, write]) => ({
      locator,
      use,
      single: locator !== 'test id' && source,
      body: source && write(`page.${source}`, element),
    })),
  );
  const lists = classesOf(element).filter((it) => count(`.${it}`) > 1 && count(`.${it}`) <= 12);
  const counted = lists.slice(-1).map((it) => ({
    locator: 'class',
    use: 'count',
    body: `await expect(page.locator(".${it}")).toHaveCount(${count(`.${it}`)});`,
  }));
  return [...single, ...counted].filter(({ body }) => body);
}
