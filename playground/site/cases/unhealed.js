import { fails, heals, passes, proposes, refuses } from './outcomes.js';

/** @param {RegExp} message @param {string} [bug] */
const breaks = (message, bug) => ({ bug, on: fails(message), gone: fails(message) });

const noConfirmation = refuses('#confirmation');
const errorInItsPlace = proposes('#confirmation');

/** @type {import('./all.js').Entries} */
export const UNHEALED_CASES = {
  scripts: {
    'Reads a pixel of a canvas': breaks(/reading 'getContext'/),
    'Reads generated content': breaks(/getComputedStyle/),
    'Reads a shadow root by script': breaks(/Cannot read properties of null/),
    'Reads a storage key': breaks(/Received: null/),
    'Calls a hook that moved': { ...breaks(/itemCount is not a function/), quick: true },
    'Calls a hook that throws': breaks(/The basket is not loaded/, 'hook=throw'),
    'Calls a hook that hangs': breaks(/Timeout \d+ms exceeded/, 'hook=hang'),
    'Calls a hook that returns "false"': breaks(/Received: "false"/, 'hook=false'),
    'Calls a hook that returns null': breaks(/Received: null/, 'hook=null'),
    'Calls a hook with a stale value': breaks(/Received: 2/, 'hook=stale'),
  },
  'back-end': {
    'Never takes an error for the order’s confirmation': { on: heals, gone: noConfirmation, quick: true },
    'Fails on a declined card': { bug: 'declined', on: noConfirmation, gone: errorInItsPlace },
    'Opens a ticket': { on: heals, gone: errorInItsPlace },
    'Sends one request for a slow quote': { on: heals, gone: errorInItsPlace },
    'Checks health without a page': { on: passes, gone: fails(/503/) },
  },
  inspector: {
    'Reads the same with and without healing': {
      query: 'auth',
      on: heals,
      gone: refuses('#read-again'),
      quick: true,
    },
  },
};
