import { card, facts, result, wrongAction } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, reordered, rootUrl, unlessGone } from '../shell/state.js';

/** @param {string} id @param {string} file @param {() => void} [onclick] */
const link = (id, file, onclick) =>
  h(
    `a${id}${drift('.btn', '.ui-button')}`,
    { href: rootUrl(`files/${file}`).pathname, download: true, onclick },
    'Download',
  );

showPage(
  card(
    'Exports',
    facts(
      ...reordered(
        unlessGone(['Price list', link(drift('#download-prices', '#export-price-list'), 'prices.csv')]),
        [
          'Stock levels',
          link(
            drift('#download-stock', '#export-stock-levels'),
            'stock.csv',
            wrongAction('took the other file'),
          ),
        ],
      ),
    ),
  ),
  result,
);
