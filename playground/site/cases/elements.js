import { fails, failsAfterHeal, heals, passes, proposes, refuses, refusesDestructive } from './outcomes.js';

const noOrderButton = refusesDestructive('#place-order');
const noBadge = refuses('#status-badge');
const noToken = refuses('tracking-token');

/** @type {import('./all.js').Entries} */
export const ELEMENT_CASES = {
  checkout: {
    'Places the order beside a decoy': { on: heals, gone: noOrderButton, quick: true },
    'Fills a field whose id changed': { on: heals, gone: refuses('#full-name') },
    'Fills a field whose test id changed': { on: heals, gone: refuses('promo-code') },
    'Picks from a list found by XPath': { on: heals, gone: refuses('select') },
    'Ticks a box that swapped places with another': { on: heals, gone: refuses('#gift-wrap') },
    'Removes one row of a reordered cart': { on: heals, gone: refusesDestructive('#item-1') },
    'Reads a total whose class changed': { on: heals, gone: refuses('.order-total') },
    'Needs no healing for a role and name': { on: passes, gone: refusesDestructive('Place order') },
    'Does not heal onto a disabled button': { bug: 'disabled', on: noOrderButton, gone: noOrderButton },
    'Does not heal onto the opposite meaning': { bug: 'relabel', on: noOrderButton, gone: noOrderButton },
  },
  flow: {
    'Books through a step that drifted': { on: heals, gone: refuses('#to-review'), quick: true },
    'Waits for a slow step and clicks nothing twice': {
      query: 'slow',
      on: heals,
      gone: refuses('#to-review'),
    },
  },
  frames: {
    'Clicks in a frame, not its namesake in the page': { on: heals, gone: refuses('#apply'), quick: true },
    'Enters a frame whose selector changed': { on: heals, gone: refuses('#newsletter-frame') },
    'Clicks in a shadow root': { on: heals, gone: refuses('#vote-up') },
  },
  validation: {
    'Checks a badge that drifted': { on: heals, gone: noBadge },
    'Fails on a wrong status': {
      bug: 'wrong',
      on: failsAfterHeal(/Received: +"Rejected"/),
      gone: noBadge,
      quick: true,
    },
    'Fails on a removed badge': { bug: 'removed', on: noBadge, gone: noBadge },
    'Fails when the state that it selects by is lost': { bug: 'wrong', on: noBadge, gone: noBadge },
  },
  data: {
    'Reads a token that drifted': { on: heals, gone: noToken, quick: true },
    'Fails on a wrong token': { bug: 'wrong', on: failsAfterHeal(/Received: +"TRK-0000"/), gone: noToken },
    'Fails on a removed token': { bug: 'removed', on: noToken, gone: noToken },
    'Checks a cell of a reordered table': { on: heals, gone: refuses('#stock-oslo') },
    'Fails on a wrong cell, though its neighbour has the value': {
      bug: 'wrong',
      on: failsAfterHeal(/Received: +"12"/),
      gone: refuses('#stock-oslo'),
    },
    'Counts rows whose class changed': { on: heals, gone: proposes('.stock-row') },
  },
  visual: {
    'Clicks a restyled button': { on: heals, gone: refuses('#start-trial') },
    'Still fails its screenshot check': {
      on: fails(/pixels.*are different/),
      gone: fails(/toHaveScreenshot/),
      quick: true,
    },
  },
  timing: {
    'Waits for a late button, with no heal': { on: passes, gone: refuses('#open-report'), quick: true },
    'Heals a late button, not its placeholder': { on: heals, gone: refuses('#show-chart') },
    'Sees a spinner go while its look-alike stays': { on: passes, gone: passes, query: 'delay=3000' },
  },
  upload: {
    'Sends a file through a hidden input and gets it back': {
      on: heals,
      gone: refuses('#document-file'),
      quick: true,
    },
  },
  download: {
    'Downloads the right one of two files': { on: heals, gone: refuses('#download-prices'), quick: true },
  },
};
