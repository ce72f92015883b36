// Every page of the site. The server, the export and the index are all made from these lists.

/**
 * @typedef {object} Page
 * @property {string} path From the site's root; it ends in a slash so that any static host serves it.
 * @property {string} title
 * @property {string} script Its module in `pages/`.
 * @property {string} [about]
 * @property {string[]} [switches] Queries that change the page.
 */

/** @param {string} name @param {string} title @param {string} about @param {string[]} [switches] @returns {Page} */
const listed = (name, title, about, switches) => ({ path: `${name}/`, script: name, title, about, switches });

/** The pages that the index lists. */
export const PAGES = [
  listed('checkout', 'Checkout', 'The order button drifts beside a decoy that must never be clicked.', [
    'disabled',
    'relabel',
  ]),
  listed('flow', 'Flow', 'A booking in three steps, of which the middle one drifts.', ['slow']),
  listed('frames', 'Frames', 'Drift inside a frame, of a frame’s own selector, and in a shadow root.'),
  listed('validation', 'Validation', 'A status badge drifts. A wrong or missing status is a bug.', [
    'wrong',
    'removed',
  ]),
  listed('data', 'Data', 'A token and a table drift. A wrong or missing value is a bug.', [
    'wrong',
    'removed',
  ]),
  listed(
    'relabel',
    'Relabel',
    'Buttons get other captions. A step is judged by its effect; a check waits for a person.',
    ['effect=other', 'effect=none'],
  ),
  listed('sync', 'Sync', 'A message’s id is renamed. Another state in its place is no rename.', [
    'ending=failed',
    'ending=partial',
  ]),
  listed(
    'absence',
    'Absence',
    'A warning is renamed, so a check that it has gone would pass whatever happens.',
    ['stuck'],
  ),
  listed('visual', 'Visual', 'A restyled button can be clicked, and its screenshot check still fails.'),
  listed('timing', 'Timing', 'Buttons arrive late, behind placeholders of the same size.', ['delay=5000']),
  listed('modal', 'Modal', 'A promotion opens at random in mid-flow. Other dialogs must stay open.', [
    'promo=always',
    'promo=hover',
    'promo=never',
    'dialog=confirm',
    'dialog=error',
    'dialog=survey',
  ]),
  listed('upload', 'Upload', 'A hidden file input drifts, and the file comes back unchanged.'),
  listed('download', 'Download', 'A download link drifts beside the link to another file.'),
  listed('login', 'Login', 'One pair is accepted. A password field heals only by an explicit anchor.'),
  listed('sign-up', 'Sign-up', 'A password policy, one rule that it does not show, and a count of attempts.'),
  listed(
    'email-sign-in',
    'E-mail sign-in',
    'A code or a link arrives by mail, unless it is lost or too old.',
    ['mail=lost', 'mail=expired'],
  ),
  listed('inbox', 'Inbox', 'One mailbox for each recipient, kept in this browser.', ['storage=blocked']),
  listed('tabs', 'Tabs', 'Drift opens an advert in front of each tab. Allow pop-ups to see both.'),
  listed(
    'windows',
    'Windows',
    'A payment popup that stays, closes, comes in pairs, redirects or asks for a code.',
  ),
  listed(
    'tab-lab',
    'Tab identity lab',
    'In the drifted state, each launcher changes one thing about its tab.',
    ['front'],
  ),
  listed(
    'scripts',
    'Custom scripts',
    'Values that only a script can read, and hooks that break. Nothing here heals.',
    ['hook=throw', 'hook=hang', 'hook=false', 'hook=null', 'hook=stale'],
  ),
  listed('back-end', 'API', 'The page drifts and heals. A back end that fails is never healed.', [
    'declined',
  ]),
  listed(
    'inspector',
    'Inspector',
    'What a site can see of this browser. It reads the same with and without healing.',
    ['auth', 'json'],
  ),
];

/** @param {string} script @param {Record<string, string>} titles By path. @returns {Page[]} */
const opened = (script, titles) => Object.entries(titles).map(([path, title]) => ({ path, title, script }));

/** The frames, tabs and popups that those pages open. */
export const OPENED_PAGES = [
  ...opened('frames-content', {
    'frames/card/': 'Card details',
    'frames/newsletter/': 'Newsletter',
    'frames/chat/': 'Support chat',
  }),
  ...opened('email-link', { 'email-sign-in/link/': 'Sign-in link' }),
  ...opened('tabs-content', {
    'tabs/invoice/': 'Invoice',
    'tabs/report/': 'Sales report',
    'tabs/receipt/': 'Receipt',
    'tabs/viewer/': 'Contract viewer',
    'tabs/contract/': 'Contract',
    'tabs/print/': 'Print preview',
    'tabs/advert/': 'Spring sale',
  }),
  ...opened('windows-content', {
    'windows/pay/': 'Payment',
    'windows/terms/': 'Payment terms',
    'windows/gateway/': 'Redirecting',
    'windows/code/': 'Confirm with your bank',
  }),
  ...opened('tab-lab-content', {
    'cart/checkout/': 'Checkout',
    'store/cart/checkout/': 'Checkout',
    'account/checkout/': 'Checkout',
    'guides/devtools/': 'Developer tools guide',
  }),
];
