// Similo, written from its published weights: fourteen similarities are summed, and the best candidate wins.

/** @import { Page } from '@playwright/test' */

/** Runs in the page: the properties of each element that has a box, and of the one at `wanted`. */
function describeElements(/** @type {number | undefined} */ wanted) {
  const step = (element) => {
    const sameTag = [...element.parentNode.children].filter(
      ({ localName }) => localName === element.localName,
    );
    return `/${element.localName}[${sameTag.indexOf(element) + 1}]`;
  };
  const path = (element) => (element ? path(element.parentElement) + step(element) : '');
  const idPath = (element) => {
    if (!element) return '';
    const id = element.getAttribute('id');
    return id ? `//*[@id='${id}']` : idPath(element.parentElement) + step(element);
  };
  const all = [...document.querySelectorAll('*')]
    .map((element, number) => ({ element, number, box: element.getBoundingClientRect() }))
    .filter(({ box, number }) => (box.width > 0 && box.height > 0) || number === wanted);
  const textOf = (element) =>
    (
      (element.innerText ?? '').trim() ||
      element.getAttribute('value') ||
      element.getAttribute('placeholder') ||
      ''
    ).slice(0, 200);
  const leaves = all
    .filter(({ element }) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map(({ element, box }) => ({ box, words: textOf(element).toLowerCase().split(/\s+/) }));
  const isNear = (a, b) =>
    a.left - 50 < b.right && b.left - 50 < a.right && a.top - 50 < b.bottom && b.top - 50 < a.bottom;
  return all.map(({ element, number, box }) => ({
    number,
    tag: element.localName,
    ...Object.fromEntries(
      ['name', 'id', 'class', 'href', 'alt'].map((key) => [key, element.getAttribute(key) ?? '']),
    ),
    text: textOf(element),
    nearby: [...new Set(leaves.filter((leaf) => isNear(box, leaf.box)).flatMap((leaf) => leaf.words))].slice(
      0,
      100,
    ),
    path: path(element),
    idPath: idPath(element),
    isButton: element.matches('button, a[class*=btn], input:is([type=button], [type=submit], [type=reset])'),
    x: box.x + scrollX,
    y: box.y + scrollY,
    area: box.width * box.height,
    shape: box.width / (box.height || 1),
  }));
}

/** @typedef {ReturnType<typeof describeElements>[number]} Properties */

/** @type {(a: string, b: string) => number} */
const equal = (a, b) => Number(a !== '' && a.toLowerCase() === b.toLowerCase());

/** @type {(a: number, b: number) => number} */
const ratio = (a, b) => Math.min(a, b) / Math.max(a, b) || 0;

/** @type {(a: string[], b: string[]) => number} */
const overlap = (a, b) => a.filter((word) => b.includes(word)).length / Math.max(a.length, b.length) || 0;

/** @type {(a: string, b: string) => number} */
function closeness(a, b) {
  if (a === '' || b === '') return 0;
  let above = Uint16Array.from({ length: b.length + 1 }, (_, j) => j);
  let row = new Uint16Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    row[0] = i + 1;
    for (let j = 0; j < b.length; j++)
      row[j + 1] = Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(a[i] !== b[j]));
    [above, row] = [row, above];
  }
  return 1 - above[b.length] / Math.max(a.length, b.length);
}

/** @type {(a: Properties, b: Properties) => number} */
function similarity(a, b) {
  const stable =
    equal(a.tag, b.tag) +
    equal(a.name, b.name) +
    equal(a.id, b.id) +
    closeness(a.text, b.text) +
    overlap(a.nearby, b.nearby);
  const volatile =
    ['class', 'href', 'alt', 'path', 'idPath'].reduce((sum, key) => sum + closeness(a[key], b[key]), 0) +
    Number(a.isButton === b.isButton) +
    Math.max(0, 1 - Math.hypot(a.x - b.x, a.y - b.y) / 100) +
    ratio(a.area, b.area) +
    ratio(a.shape, b.shape);
  return 1.5 * stable + 0.5 * volatile;
}

export function similo() {
  return {
    name: 'Similo, from its weights',
    /** @type {(page: Page, number: number) => Promise<Properties>} */
    remember: async (page, number) =>
      (await page.evaluate(describeElements, number)).find((element) => element.number === number),
    /** @type {(page: Page, memory: Properties) => Promise<{ number: number | null }>} */
    async find(page, memory) {
      const scored = (await page.evaluate(describeElements)).map((element) => ({
        ...element,
        score: similarity(memory, element),
      }));
      return { number: scored.toSorted((a, b) => b.score - a.score)[0]?.number ?? null };
    },
    close() {},
  };
}
