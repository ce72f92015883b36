import { actions, button, card, field, hint, report, result, wrongAction } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, reordered, switchedOn, unlessGone } from '../shell/state.js';

const SLOW_STEP_MS = 1500;
const TITLES = ['Workshop', 'Attendee', 'Review'];

const progress = h('ol.steps');
const stage = h('div', { tabindex: -1 });
const workshop = h(
  'select#workshop',
  ['Bookbinding', 'Calligraphy'].map((name) => h('option', name)),
);
const attendee = h(drift('input#attendee', 'input#guest-name'));
let leaving = false;

/** The old step stays on the screen while a slow one loads, so its button could be clicked again. */
const goTo = (/** @type {number} */ step) => () => {
  if (leaving) return wrongAction('clicked a step’s button twice')();
  if (!switchedOn('slow')) return showStep(step);
  leaving = true;
  setTimeout(showStep, SLOW_STEP_MS, step);
};

const STEPS = [
  () => [
    field('Workshop', workshop),
    actions(button('#to-attendee', 'Continue', { primary: true, onclick: goTo(1) })),
  ],
  () => [
    field('Attendee’s name', attendee),
    actions(
      reordered(
        button(drift('#back', '#wizard-previous'), 'Back', { onclick: goTo(0) }),
        unlessGone(
          button(drift('#to-review', '#wizard-next'), 'Continue', { primary: true, onclick: goTo(2) }),
        ),
      ),
    ),
  ],
  () => [
    hint(`${workshop.value}, one seat.`),
    actions(
      button('#book', 'Book the seat', { primary: true, onclick: () => report(`Booked ${workshop.value}`) }),
    ),
  ],
];

/** @param {number} step */
function showStep(step) {
  leaving = false;
  fill(
    progress,
    TITLES.map((title, index) => h('li', { 'aria-current': index === step && 'step' }, title)),
  );
  fill(stage, card(`Step ${step + 1} of ${STEPS.length}`, STEPS[step]()));
  // The button that had the focus went with its step.
  stage.focus();
}

showStep(0);
showPage(progress, stage, result);
