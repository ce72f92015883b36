import { actions, button, card, columns, hint, report, result, wrongAction } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, query, unlessGone } from '../shell/state.js';

const delay = Number(query.get('delay') ?? 1800);

/** A placeholder that gives way to `control` after the delay. @param {HTMLElement} control */
function late(control) {
  const slot = actions(button('.placeholder', '', { onclick: wrongAction('clicked a placeholder') }));
  setTimeout(() => fill(slot, unlessGone(control)), delay);
  return slot;
}

const spinner = h('progress#spinner', { 'aria-label': 'Loading' });
setTimeout(() => spinner.remove(), delay);

showPage(
  columns(
    card(
      'Only late',
      hint('This button keeps its id.'),
      late(button('#open-report', 'Open report', { onclick: () => report('Report opened') })),
    ),
    card(
      'Late and drifted',
      hint('This one comes with a new id.'),
      late(
        button(drift('#show-chart', '#chart-toggle'), 'Show chart', { onclick: () => report('Chart shown') }),
      ),
    ),
    card(
      'Progress',
      hint('The first bar goes; its look-alike stays.'),
      actions(spinner, h('progress#quota', { 'aria-label': 'Quota', value: 0.4 })),
    ),
  ),
  result,
);
