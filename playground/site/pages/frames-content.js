import { actions, button, field, hint, report, result, wrongAction } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showEmbedded } from '../shell/layout.js';
import { drift, unlessGone } from '../shell/state.js';

const CONTENT = {
  'frames/card/': () => [
    field('Name on card', h('input#holder')),
    actions(
      unlessGone(
        button(drift('#apply', '#card-apply'), 'Apply', {
          primary: true,
          onclick: () => report('Card applied'),
        }),
      ),
      button('#clear', 'Clear', { onclick: wrongAction('cleared the card') }),
    ),
  ],
  'frames/newsletter/': () => [
    h('h1', document.title),
    hint('New papers and inks, once a month.'),
    actions(button('#join', 'Join', { onclick: () => report('Joined the newsletter') })),
  ],
  'frames/chat/': () => [
    h('h1', document.title),
    hint('Two people are waiting.'),
    actions(button('#join', 'Join', { onclick: wrongAction('joined the support chat') })),
  ],
};

showEmbedded(CONTENT[document.body.dataset.page](), result);
