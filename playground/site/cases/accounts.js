import { failsAfterHeal, heals, proposes, refuses } from './outcomes.js';

const neverHealed = (/** @type {string} */ locator) => refuses(locator, 'unhealable_auth');
const noSubmit = refuses('#create-account');
const noCode = refuses('.login-code');
const noLink = refuses('.magic-link');
const noEmptyNote = refuses('#no-mail');

/** @type {import('./all.js').Entries} */
export const ACCOUNT_CASES = {
  login: {
    'Heals the user name field': { on: heals, gone: refuses('#username') },
    'Does not heal a password field by itself': {
      on: neverHealed('#password'),
      gone: neverHealed('#password'),
      quick: true,
    },
    'Heals a password field by its anchor': { on: heals, gone: refuses('#password') },
    'Gets one error for a wrong name or password': { on: heals, gone: refuses('#username') },
  },
  'sign-up': {
    'Signs up once, by a count that survives a reload': { on: heals, gone: noSubmit, quick: true },
    'Is refused by a rule of the policy': { on: heals, gone: noSubmit },
    'Is refused by the hidden rule and does not try again': { on: heals, gone: noSubmit },
  },
  'email-sign-in': {
    'Signs in with a mailed code': { on: heals, gone: noCode, quick: true },
    'Signs in with a mailed link': { on: heals, gone: noLink },
    'Does not heal a code field by itself': { on: neverHealed('#code'), gone: neverHealed('#code') },
    'Fails when the mail is lost': { bug: 'mail=lost', on: noCode, gone: noCode },
    'Fails when the link has expired': {
      bug: 'mail=expired',
      on: failsAfterHeal(/That code has expired/),
      gone: noLink,
    },
  },
  inbox: {
    'Shows no mail of another recipient': { on: heals, gone: noEmptyNote, quick: true },
    'Does not take blocked storage for an empty mailbox': {
      bug: 'storage=blocked',
      on: proposes('#no-mail'),
      gone: proposes('#no-mail'),
    },
  },
};
