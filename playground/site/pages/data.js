import { card, columns, facts, table } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, isGone, reordered, switchedOn } from '../shell/state.js';

const wrong = switchedOn('wrong');
const removed = isGone || switchedOn('removed');

/** @param {string} testId @param {string} text */
const token = (testId, text) => h('code', { 'data-testid': testId }, text);

/** @param {string} city @param {number} boxes */
function stockRow(city, boxes) {
  const cell = h(drift(`td#stock-${city.toLowerCase()}`, 'td.cell--number'), boxes);
  return h(drift('tr.stock-row', 'tr.data-grid__row'), h('th', { scope: 'row' }, city), cell);
}

showPage(
  columns(
    card(
      'Shipment',
      facts(
        ...reordered(
          removed
            ? null
            : [
                'Tracking token',
                token(drift('tracking-token', 'shipment.tracking'), wrong ? 'TRK-0000' : 'TRK-4821'),
              ],
          ['Return token', token(drift('return-token', 'shipment.return'), 'RET-7730')],
        ),
        ['Carrier', 'Rail freight'],
      ),
    ),
    card(
      'Stock',
      table(
        ['Warehouse', 'Boxes'],
        reordered(
          !removed && stockRow('Oslo', wrong ? 12 : 120),
          stockRow('Lima', 120),
          stockRow('Perth', 45),
        ),
      ),
    ),
  ),
);
