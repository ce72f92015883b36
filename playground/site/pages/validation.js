import { card, columns, facts } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, isGone, reordered, switchedOn } from '../shell/state.js';

/** @param {string} id @param {string} text */
const badge = (id, text) => h(`span${id}${drift('.badge', '.ui-tag')}.is-${text.toLowerCase()}`, text);

const removed = isGone || switchedOn('removed');
const status = badge(drift('#status-badge', '#claim-state'), switchedOn('wrong') ? 'Rejected' : 'Approved');

// The other claim always shows the expected value, which must be no reason to pick it.
showPage(
  columns(
    reordered(
      card(
        'Travel claim',
        facts(['Amount', '€240.00'], ['Purpose', 'Paper fair'], removed ? null : ['Status', status]),
      ),
      card(
        'Equipment claim',
        facts(['Amount', '€89.00'], ['Purpose', 'Cutting mat'], ['Status', badge('', 'Approved')]),
      ),
    ),
  ),
);
