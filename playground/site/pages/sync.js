import { actions, button, card, facts } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, isGone, query } from '../shell/state.js';

/** Each has the id and the words of the message. */
const WORSE_ENDINGS = {
  failed: ['#sync-failure', 'Your notes were not synced'],
  partial: ['#sync-success-partly', 'Your notes were synced'],
};
const ending = query.get('ending');
const [id, text] = Object.hasOwn(WORSE_ENDINGS, ending)
  ? WORSE_ENDINGS[ending]
  : [drift('#sync-success', '#app-sync-success'), 'Your notes were synced'];

const messages = h('div');
const sync = () =>
  isGone || fill(messages, h(`p${id}${drift('.alert', '.ui-banner')}`, { role: 'status' }, text));

showPage(
  card(
    'Your notes',
    facts(['On this device', '14'], ['Account', 'Harbour Books']),
    actions(button('#sync-now', 'Sync now', { primary: true, onclick: sync })),
    messages,
  ),
);
