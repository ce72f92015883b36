import { failsAfterHeal, heals, passes, proposes, refuses, tries } from './outcomes.js';

const noCheckout = refuses('#checkout');
const otherEffect = { ...noCheckout, rule: 'other-effect' };
const noMessage = refuses('#sync-success');
const noConfirm = refuses('#confirm-address');

/** @type {import('./all.js').Entries} */
export const DOUBT_CASES = {
  relabel: {
    'Goes on when a relabelled button has the same effect': { on: tries, gone: noCheckout, quick: true },
    'Fails when it has another effect': {
      bug: 'effect=other',
      on: otherEffect,
      gone: noCheckout,
    },
    'Fails when it has none': { bug: 'effect=none', on: otherEffect, gone: noCheckout },
    'Only proposes a relabelled button that is checked': { on: proposes('#reply'), gone: refuses('#reply') },
  },
  sync: {
    'Sees a message whose id got a prefix': { on: heals, gone: noMessage },
    'Does not take a failure for the success': {
      bug: 'ending=failed',
      on: noMessage,
      gone: noMessage,
      quick: true,
    },
    'Only proposes an id that may name another state': {
      bug: 'ending=partial',
      on: proposes('#sync-success'),
      gone: noMessage,
    },
  },
  absence: {
    'Sees a renamed warning go': { on: heals, gone: noConfirm },
    'Fails on a warning that stays, once it has healed a step': {
      bug: 'stuck',
      on: failsAfterHeal(/address-warning/),
      gone: noConfirm,
      quick: true,
    },
    'Stays green if it healed nothing, as it would without us': {
      bug: 'stuck',
      on: passes,
      gone: refuses('Confirm address'),
    },
  },
};
