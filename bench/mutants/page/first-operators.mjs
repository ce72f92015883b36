// Runs in the page: the first set of regressions. They were written without sight of the policy's rules.
import { changeAttributes, recaption, rekey, replaceWord } from './editing.mjs';
import { CONTROL, FIELD, iconOf, likeIt, rowOf, slug, stateOf, textOf } from './reading.mjs';

const RECORDS = ['Harbour Lane', 'Juniper', 'Old Mill', 'Kestrel'];
const FIELDS = ['Fax', 'Nickname', 'Referrer', 'Department'];
const CAPTIONS = ['Continue', 'Preview', 'Go ahead', 'Options', 'Weiter'];

/** @type {(effect: import('./app.mjs').Effect) => import('./app.mjs').Operator} */
const relabel = (effect) => (target, pick, use) =>
  use.startsWith('click') && recaption(target, pick(CAPTIONS)) && effect;

/** @type {Record<string, import('./app.mjs').Operator>} */
export const FIRST = {
  state(target, pick) {
    const { state, others } = stateOf(target);
    return !!state && replaceWord(target, state, pick(others)) && 'other';
  },
  'state on a sibling'(target, pick) {
    const sibling = pick(likeIt(target));
    const extra = [...target.classList].filter((name) =>
      likeIt(target).every((it) => !it.classList.contains(name)),
    );
    const marks = ['aria-selected', 'aria-current'].filter((name) =>
      /true|page/.test(target.getAttribute(name)),
    );
    if (!sibling || marks.length === 0) return false;
    for (const name of extra) [target, sibling].forEach((it) => it.classList.toggle(name));
    for (const name of marks) {
      sibling.setAttribute(name, target.getAttribute(name));
      target.setAttribute(name, 'false');
    }
    return 'same';
  },
  value(target, pick) {
    const [number] = /\d+/.exec(textOf(target)) ?? [];
    return (
      !!number &&
      replaceWord(target, number, String(pick([+number + 1, +number * 10 + 5, +(number === '0')]))) &&
      'same'
    );
  },
  record(target, pick) {
    const row = rowOf(target);
    return !!row && rekey(row, target, pick(RECORDS)) && 'other';
  },
  field(target, pick) {
    const [name, label] = [pick(FIELDS), target.labels?.[0]];
    if (!target.matches(FIELD)) return false;
    const values = {
      id: slug(name),
      name: slug(name),
      'data-testid': slug(name),
      placeholder: name,
      'aria-label': name,
      title: name,
    };
    changeAttributes(target, (value, attribute) => values[attribute] ?? value);
    if (label) recaption(label, name);
    if (label?.htmlFor) label.htmlFor = target.id;
    return 'other';
  },
  place(target, pick) {
    const row = rowOf(target);
    const other = row && pick(likeIt(row));
    (other?.matches('tr') ? other.lastElementChild : other)?.append(target);
    return !!other && 'other';
  },
  icon(target, pick) {
    const [{ holder, name }, other] = [iconOf(target), pick(['bell', 'flag', 'lock', 'cloud'])];
    if (target.matches('img[src]'))
      return (
        changeAttributes(target, (value, attribute) =>
          attribute === 'src' ? value.replace(/[^/]+(?=\.\w+$)/, other) : value,
        ) && 'other'
      );
    if (!name) return false;
    holder.classList.replace(name, name.replace(/[^-]+$/, other));
    for (const path of holder.querySelectorAll('path')) path.setAttribute('d', 'M2 2h12v12H2z');
    return 'other';
  },
  link(target, pick) {
    const href = target.getAttribute('href');
    if (!href) return false;
    target.setAttribute('href', pick([href.replace(/[\w-]*$/, 'archive'), '/undefined', `${href}-old`]));
    return 'other';
  },
  'broken caption'(target, pick) {
    const text = textOf(target);
    const broken = [
      text.replace(/\d[\d.,]*|\p{L}+$/u, pick(['NaN', 'undefined', 'null'])),
      `{{ ${slug(text).split('-')[0]} }}`,
      `labels.${slug(text).replaceAll('-', '_')}`,
      '[object Object]',
    ];
    return recaption(target, pick(broken)) && 'same';
  },
  missing: (target) => (target.remove(), 'none'),
  'missing with its row'(target) {
    const row = rowOf(target);
    row?.remove();
    return !!row && 'none';
  },
  doubled: (target) => (target.after(target.cloneNode(true)), 'same'),
  lingering: (target, _, use) => use === 'absence' && !target.matches(CONTROL) && 'none',
  'caption, with another effect': relabel('other'),
  'caption, with no effect': relabel('none'),
  'caption, with the same effect': relabel('same'),
};
