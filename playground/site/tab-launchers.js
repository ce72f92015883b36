// The tab identity lab's launchers. The lab opens these tabs, and the scorer is asked about the same ones.

/** @typedef {{ path: string, title: string, titleDelay?: number }} LabTab */
/** @typedef {{ id: string, change: string, recorded: LabTab, drifted: LabTab[] }} Launcher */

/** @param {string} path @param {string} [title] @returns {LabTab} */
const tab = (path, title = 'Checkout') => ({ path, title });

const CART = tab('cart/checkout/?step=address#form');
const GUIDE = tab('guides/devtools/', 'Developer tools guide');

/** What is left in the `gone` state: the two tabs that look most like the cart's. */
export const LOOK_ALIKES = [
  tab('account/checkout/?step=address#form'),
  tab('store/cart/checkout/?step=address#form'),
];

/** @type {Launcher[]} */
export const LAUNCHERS = [
  { id: 'order', change: 'Order', recorded: CART, drifted: [...LOOK_ALIKES, CART] },
  {
    id: 'tracking',
    change: 'Tracking parameters',
    recorded: CART,
    drifted: [tab('cart/checkout/?step=address&utm_source=mail&gclid=abc#form')],
  },
  { id: 'path', change: 'Path', recorded: CART, drifted: [LOOK_ALIKES[1]] },
  { id: 'query', change: 'Query', recorded: CART, drifted: [tab('cart/checkout/?step=cancelled#form')] },
  { id: 'fragment', change: 'Fragment', recorded: CART, drifted: [tab('cart/checkout/?step=address#top')] },
  { id: 'title', change: 'Title', recorded: CART, drifted: [{ ...CART, title: 'Checkout · Paper shop' }] },
  { id: 'late-title', change: 'A late title', recorded: CART, drifted: [{ ...CART, titleDelay: 1500 }] },
  { id: 'devtools', change: 'A URL containing “devtools”', recorded: GUIDE, drifted: [GUIDE] },
];

/** @param {Launcher} launcher @param {import('./shell/states.js').State} state @returns {LabTab[]} */
export const tabsOf = ({ recorded, drifted }, state) =>
  ({ off: [recorded], on: drifted, gone: LOOK_ALIKES })[state];
