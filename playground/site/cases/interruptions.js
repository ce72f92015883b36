import { dismisses, fails, heals, passes, refuses } from './outcomes.js';

const noButton = refuses('#reserve');
const maybeDismisses = { ...dismisses, optional: true };
const noPayment = refuses('payment');
const noCart = refuses('cart');

/** @type {import('./all.js').Entries} */
export const INTERRUPTION_CASES = {
  modal: {
    'Closes a promotion that blocks the next click': {
      query: 'promo=always',
      off: dismisses,
      on: dismisses,
      gone: noButton,
      quick: true,
    },
    'Closes one that opens as the pointer arrives': {
      query: 'promo=hover',
      off: dismisses,
      on: dismisses,
      gone: noButton,
    },
    'Passes whether or not the promotion opens': { off: maybeDismisses, on: maybeDismisses, gone: noButton },
    'Has nothing to close when it is suppressed': { query: 'promo=never', on: passes, gone: noButton },
    'Leaves it open while the test checks it': { query: 'promo=always', on: passes, gone: passes },
    'Does not answer a confirmation': {
      query: 'promo=never',
      bug: 'dialog=confirm',
      on: fails(/blocked by .*Replace your basket/),
      gone: noButton,
    },
    'Does not close an error': {
      query: 'promo=never',
      bug: 'dialog=error',
      on: fails(/blocked by .*Out of stock/),
      gone: noButton,
    },
    'Names a blocker that is not listed': {
      query: 'promo=never',
      bug: 'dialog=survey',
      on: fails(/"overlay": "#survey"/),
      gone: noButton,
    },
  },
  tabs: {
    'Finds a tab opened by a link': { on: heals, gone: refuses('invoice'), quick: true },
    'Finds a tab opened by a script': { on: heals, gone: refuses('report') },
    'Refuses to choose between twins': {
      on: refuses('receipt', 'ambiguous_candidates'),
      gone: refuses('receipt'),
    },
    'Works in a frame of the found tab': { on: heals, gone: refuses('contract') },
    'Follows a tab until it closes itself': { on: heals, gone: refuses('print preview') },
    'Fails when the opener opens nothing': { on: refuses('old invoice'), gone: refuses('old invoice') },
  },
  windows: {
    'Pays in a popup that stays': { on: heals, gone: noPayment },
    'Pays in a popup that closes itself': { on: heals, gone: noPayment },
    'Picks the payment out of a pair': { on: heals, gone: noPayment },
    'Waits for a popup to redirect': { on: heals, gone: noPayment },
    'Enters the code in a grandchild': { on: heals, gone: noPayment, quick: true },
  },
  'tab-lab': {
    'Finds the cart behind two look-alikes': { on: heals, gone: noCart, quick: true },
    'Needs no healing for tracking parameters alone': { on: passes, gone: noCart },
    'Finds a moved tab with tracking parameters': { bug: 'front', on: heals, gone: noCart },
    'Refuses a tab with another path': { on: noCart, gone: noCart },
    'Refuses a moved tab with another query': { bug: 'front', on: noCart, gone: noCart },
    'Finds a moved tab with another fragment': { bug: 'front', on: heals, gone: noCart },
    'Finds a moved tab with a longer title': { bug: 'front', on: heals, gone: noCart },
    'Finds a moved tab whose title is late': { bug: 'front', on: heals, gone: noCart },
    'Finds a moved tab with “devtools” in its URL': { bug: 'front', on: heals, gone: refuses('guide') },
  },
};
