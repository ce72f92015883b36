import { actions, button, card, columns, hint, report, result, wrongAction } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, reordered, rootUrl, siteUrl, unlessGone } from '../shell/state.js';

/** @param {string} id @param {string} name @param {string} title */
const frame = (id, name, title) => h(`iframe${id}`, { title, src: siteUrl(`frames/${name}/`) });

const rating = h('review-prompt');
fill(
  rating.attachShadow({ mode: 'open' }),
  h('link', { rel: 'stylesheet', href: rootUrl('style.css').href }),
  hint('Was this page useful?'),
  actions(
    unlessGone(
      button(drift('#vote-up', '#feedback-useful'), 'Useful', { onclick: () => report('Thanks for voting') }),
    ),
    button(drift('#vote-down', '#feedback-problem'), 'Report a problem', {
      onclick: wrongAction('reported a problem'),
    }),
  ),
);

showPage(
  columns(
    card(
      'Drift inside a frame',
      frame('#card-frame', 'card', 'Card details'),
      actions(
        button('#apply-voucher', 'Apply', {
          onclick: wrongAction('clicked the page’s Apply, not the frame’s'),
        }),
      ),
    ),
    card('Drift in a shadow root', rating),
  ),
  card(
    'Drift of a frame’s selector',
    columns(
      reordered(
        unlessGone(frame(drift('#newsletter-frame', '#embed-mailing-list'), 'newsletter', 'Newsletter')),
        frame(drift('#chat-frame', '#embed-support'), 'chat', 'Support chat'),
      ),
    ),
  ),
  result,
);
