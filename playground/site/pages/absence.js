import { actions, button, card, hint } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, switchedOn, unlessGone } from '../shell/state.js';

const warning = h(
  drift('p#address-warning.alert', 'p#address-notice.ui-banner'),
  { role: 'alert' },
  'Nobody has confirmed this address yet',
);
const confirm = () => switchedOn('stuck') || warning.remove();

showPage(
  card(
    'Delivery address',
    hint('Harbour Books, 4 Quay Street'),
    warning,
    actions(
      unlessGone(
        button(drift('#confirm-address', '#address-confirm'), 'Confirm address', {
          primary: true,
          onclick: confirm,
        }),
      ),
    ),
  ),
);
