import { button, card, facts, report, result } from '../shell/components.js';
import { showPage } from '../shell/layout.js';
import { behindAdvert, openTab } from '../shell/openers.js';
import { isDrifted } from '../shell/state.js';

const popup = (/** @type {string} */ path, name = 'payment') =>
  openTab(path, name, 'popup,width=420,height=420');

async function openPair() {
  const pair = [() => popup('windows/pay/'), () => popup('windows/terms/', 'terms')];
  for (const open of isDrifted ? pair.toReversed() : pair) await open();
}

/** @param {string} id @param {() => unknown} open */
const launcher = (id, open) => button(id, 'Open payment', { onclick: () => behindAdvert(open) });

addEventListener(
  'message',
  ({ origin, data }) => origin === location.origin && data === 'paid' && report('Paid'),
);

showPage(
  card(
    'Payment popups',
    facts(
      ['It stays open', launcher('#stays', () => popup('windows/pay/'))],
      ['It closes itself', launcher('#closes', () => popup('windows/pay/?then=close'))],
      ['It comes with its terms', launcher('#pair', openPair)],
      ['It redirects first', launcher('#redirects', () => popup('windows/gateway/'))],
      ['It opens another for a code', launcher('#asks-code', () => popup('windows/pay/?then=code'))],
    ),
  ),
  result,
);
