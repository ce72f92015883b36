import { button, card, facts } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { behindAdvert, openTab } from '../shell/openers.js';
import { drift, isDrifted, siteUrl } from '../shell/state.js';

/** @param {string} id @param {string} label @param {() => unknown} open */
const opener = (id, label, open) => button(id, label, { onclick: () => behindAdvert(open) });

/** The drifted shop takes the click over, to open its advert first. @param {MouseEvent} event */
function delayLink(event) {
  if (!isDrifted) return;
  event.preventDefault();
  behindAdvert(() => openTab('tabs/invoice/'));
}

const link = h(
  `a#invoice-link${drift('.btn', '.ui-button')}`,
  { href: siteUrl('tabs/invoice/'), target: '_blank', onclick: delayLink },
  'Invoice',
);
const openTwins = () => openTab('tabs/receipt/').then(() => openTab('tabs/receipt/'));

showPage(
  card(
    'Openers',
    facts(
      ['A link', link],
      ['A script', opener('#open-report', 'Sales report', () => openTab('tabs/report/', 'report'))],
      ['Identical twins', opener('#open-twins', 'Receipts', openTwins)],
      ['A target in a frame', opener('#open-viewer', 'Contract', () => openTab('tabs/viewer/'))],
      ['A tab that closes itself', opener('#open-print', 'Print preview', () => openTab('tabs/print/'))],
      [
        'Opens nothing once drifted',
        button('#open-nothing', 'Old invoice', { onclick: () => isDrifted || openTab('tabs/invoice/') }),
      ],
    ),
  ),
);
