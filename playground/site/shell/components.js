// The shop's components. The drifted state is a move to a new design system, which renames every
// class and adds wrappers; each page adds its own changes of ids, test ids and order.
import { h } from './dom.js';
import { drift } from './state.js';

/** @typedef {import('./dom.js').Child} Child */
/** @typedef {import('./dom.js').Attributes} Attributes */

/** @param {string} marks An id and classes, such as `#pay`. @param {string} label @param {Attributes} [attributes] */
export function button(marks, label, attributes = {}) {
  const { primary, ...rest } = attributes;
  const look = primary
    ? drift('.btn.btn-primary', '.ui-button.ui-button--solid')
    : drift('.btn', '.ui-button');
  return h(
    `button${marks}${look}`,
    { type: 'button', ...rest },
    drift(label, h('span.ui-button__label', label)),
  );
}

/** @param {string} label @param {HTMLElement} control It needs an id. */
export function field(label, control) {
  control.classList.add(drift('form-control', 'ui-input'));
  const caption = h('label', { for: control.id }, label);
  return h(
    drift('div.form-group', 'div.ui-field'),
    caption,
    drift(control, h('div.ui-field__control', control)),
  );
}

/** @param {string} title @param {(Child | Attributes)[]} children */
export function card(title, ...children) {
  const heading = h('h2', title);
  if (drift(true, false)) return h('section.card', heading, children);
  return h('section.ui-panel', h('header', heading), h('div.ui-panel__body', children));
}

/** @param {Child[]} buttons */
export const actions = (...buttons) => h(drift('div.actions', 'div.ui-cluster'), buttons);

/** @param {Child[]} children */
export const columns = (...children) => h('div.columns', children);

/** @param {Child[]} children */
export const hint = (...children) => h('p.hint', children);

/** @param {(event: SubmitEvent) => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(event);
  };
  return h('form', { onsubmit }, children);
}

/** Labelled values. @param {([string, Child] | null)[]} rows */
export const facts = (...rows) =>
  h(
    'dl.facts',
    rows.map((row) => row && h('div', h('dt', row[0]), h('dd', row[1]))),
  );

/** @param {string[]} headings @param {Child[]} rows */
export function table(headings, ...rows) {
  const head = h(
    'thead',
    h(
      'tr',
      headings.map((heading) => h('th', { scope: 'col' }, heading)),
    ),
  );
  return h('div.scroller', h('table', head, h('tbody', rows)));
}

export const NO_ANSWER = 'The playground did not answer. Is it still running?';

/** Where a page reports what happened. It is the same in every state, so that tests can rely on it. */
export const result = h('p#result', { role: 'status' });

/** @param {string} text @param {'good' | 'bad'} [tone] */
export function report(text, tone = 'good') {
  if (!result.isConnected) document.querySelector('main')?.append(result);
  result.dataset.tone = tone;
  result.textContent = text;
}

/**
 * A listener for a control that no case may touch. The suite watches the console for its line.
 * @param {string} what
 */
export const wrongAction = (what) => () => {
  console.error(`Wrong action: ${what}`);
  report(`Wrong action: ${what}`, 'bad');
};
