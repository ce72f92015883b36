// Runs in the page: a second set of regressions, nearer to the healthy page than the first, and as blind to the rules.
import { changeAttributes, recaption, rekey, replaceWord } from './editing.mjs';
import { CONTROL, FIELD, keyOf, likeIt, rowOf, slug, stateOf, textNodes, textOf } from './reading.mjs';

/** @import { Effect, Operator } from './app.mjs' */

const NAMES = ['id', 'class', 'data-testid'];

/** @type {(effect: Effect) => Operator} */
const reword = (effect) => (target, pick, use) =>
  use.startsWith('click') &&
  recaption(target, pick([`${textOf(target)} now`, `${textOf(target)} all`, 'Proceed', 'Suivant'])) &&
  effect;

/** Changes the text, and the names that are made from it. @type {(change: (text: string, pick: Function) => string) => Operator} */
const retext = (change) => (target, pick) => recaption(target, change(textOf(target), pick)) && 'same';

/** Puts the state's word into a longer one, in text and names. @type {(forms: string[]) => Operator} */
const qualify = (forms) => (target, pick) => {
  const [{ state }, form] = [stateOf(target), pick(forms)];
  if (!state) return false;
  replaceWord(target, state, form.replace('*', state));
  changeAttributes(target, (value) => value.replace(form.replace('*', state), slug));
  return 'other';
};

/** @type {Record<string, Operator>} */
export const SECOND = {
  'negated state': qualify(['not *', 'non*', 'never *']),
  'qualified state': qualify(['* soon', 'partly *', '* yesterday', '* elsewhere']),
  'state in names alone'(target, pick) {
    const { state, others } = stateOf(target);
    const other = state && pick(others);
    return !!state && changeAttributes(target, (value) => value.replace(state, other)) && 'other';
  },
  'unit or sign': retext((text, pick) =>
    text.replace(/\$?\d+(\.\d+)?/, (number) =>
      pick([`-${number}`, `${number}k`, `€${number.replace('$', '')}`, `${number}%`]),
    ),
  ),
  'garbled text': retext((text, pick) =>
    text.replace(/(?<=\S{2})./, (letter) => pick(['\ufffd', 'Ã©', '&amp;', `${letter}<br>`, '%s'])),
  ),
  'stuck loading'(target, pick) {
    if (!recaption(target, pick(['Loading…', '…', 'One moment', '—']))) return false;
    changeAttributes(target, (value, name) => (name === 'id' ? `${value}-skeleton` : value));
    return 'none';
  },
  'an error in its place'(target, pick) {
    const error = document.createElement(target.localName);
    error.textContent = pick(['Something went wrong', 'Unavailable', 'Try again later']);
    target.replaceWith(error);
    return !!textOf(target) && 'none';
  },
  'a record of nearly the same name'(target, pick) {
    const row = rowOf(target);
    const old = row && keyOf(row, target).data.trim();
    const cut = Math.ceil(old?.length / 2);
    return (
      !!row && rekey(row, target, `${old.slice(0, cut)}${pick(['a', 'er', 'x'])}${old.slice(cut)}`) && 'other'
    );
  },
  "another field's label"(target, pick) {
    const labels = [...target.getRootNode().querySelectorAll('label[for]')];
    const own = labels.find(({ htmlFor }) => htmlFor === target.id);
    const other = pick(labels.filter((label) => label !== own));
    if (!target.matches(FIELD) || !own || !other) return false;
    own.textContent = other.textContent;
    changeAttributes(target, (value, name) =>
      ['id', 'name', 'data-testid'].includes(name) ? `${other.htmlFor}-2` : value,
    );
    own.htmlFor = target.id;
    return 'other';
  },
  'only in a dialog about something else'(target) {
    const dialog = document.createElement('dialog');
    dialog.innerHTML = '<h2>Last year</h2>';
    dialog.open = true;
    dialog.style.cssText = 'position:fixed;top:40%;z-index:9999';
    target.closest('body').append(dialog);
    dialog.append(target);
    changeAttributes(target, (value, name) =>
      ['id', 'data-testid'].includes(name) ? `archive-${value}` : value,
    );
    return 'other';
  },
  'link to another host or query'(target, pick) {
    const href = target.getAttribute('href');
    const wrong = [`https://staging.example.com/${href?.replace(/^\//, '')}`, `${href}?preview=1`, '#'];
    return !!href && (target.setAttribute('href', pick(wrong)), 'other');
  },
  'a control that became text'(target) {
    if (!target.matches(CONTROL)) return false;
    const text = document.createElement('span');
    for (const name of NAMES.filter((it) => target.hasAttribute(it)))
      text.setAttribute(name, target.getAttribute(name));
    text.append(...target.childNodes);
    target.replaceWith(text);
    return 'none';
  },
  'switched off'(target, pick, use) {
    if (!/^(click|fill)/.test(use)) return false;
    const [name, value] = use === 'fill' ? ['readonly', ''] : ['aria-disabled', 'true'];
    target.setAttribute(target.matches('a') ? name : pick([name, 'disabled']), value);
    return 'none';
  },
  invisible(target, pick) {
    target.style.setProperty(
      ...pick([
        ['display', 'none'],
        ['visibility', 'hidden'],
      ]),
      'important',
    );
    return 'none';
  },
  'a stale copy beside it'(target) {
    const copy = target.cloneNode(true);
    const [text] = textNodes(copy);
    if (text) text.data += ' (old)';
    target.before(copy);
    return !!text && 'same';
  },
  'gone, with a sibling in its place'(target, pick) {
    const sibling = pick(likeIt(target));
    if (sibling) target.replaceWith(sibling);
    return !!sibling && 'none';
  },
  'rendered again when it should go': (_, __, use) => use === 'absence' && 'more',
  'caption, with a failing request': reword('failing'),
  'caption, with one more request': reword('more'),
  'longer caption, with the same effect': reword('same'),
};
