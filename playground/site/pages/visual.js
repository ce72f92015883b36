import { actions, button, card, hint, report, result, wrongAction } from '../shell/components.js';
import { showPage } from '../shell/layout.js';
import { drift, unlessGone } from '../shell/state.js';

const startTrial = button(drift('#start-trial', '#hero-cta.restyled'), 'Start free trial', {
  primary: true,
  onclick: () => report('Trial started'),
});

showPage(
  card(
    'The paper club',
    hint('A box of samples every month. The first one is free.'),
    actions(
      unlessGone(startTrial),
      button('#contact', 'Talk to us', { onclick: wrongAction('asked for a call') }),
    ),
  ),
  result,
);
