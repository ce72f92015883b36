import { card, columns, facts, hint } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, isGone, query, unlessGone } from '../shell/state.js';
import { save } from '../shell/storage.js';

const canvas = h(drift('canvas#swatch', 'canvas#colour-preview'), { width: 96, height: 28 });
Object.assign(canvas.getContext('2d'), { fillStyle: 'rgb(0 128 96)' }).fillRect(
  0,
  0,
  canvas.width,
  canvas.height,
);

const stock = h(drift('span.stock', 'span.stock-level'));
stock.style.setProperty('--stock', '"7 left"');

const points = h('loyalty-points');
points.attachShadow({ mode: 'open' }).append(h(drift('span#points', 'span#balance'), '340'));

for (const key of ['basket', 'basket-v2']) save(key, undefined);
if (!isGone) save(drift('basket', 'basket-v2'), 3);

const BROKEN_HOOKS = {
  throw: () => {
    throw new Error('The basket is not loaded');
  },
  hang: () => new Promise(() => {}),
  false: () => 'false',
  null: () => null,
  stale: () => 2,
};
const fault = query.get('hook') ?? '';
if (Object.hasOwn(BROKEN_HOOKS, fault)) window.shop = { itemCount: BROKEN_HOOKS[fault] };
else window.shop = isGone ? {} : drift({ itemCount: () => 3 }, { basket: { count: () => 3 } });

showPage(
  columns(
    card(
      'Values outside the text',
      facts(
        unlessGone(['In a canvas', canvas]),
        unlessGone(['In generated content', stock]),
        unlessGone(['In a shadow root', points]),
        ['In localStorage', h('code', `playground.${drift('basket', 'basket-v2')}`)],
      ),
    ),
    card(
      'A hook for tests',
      hint(
        h('code', 'shop.itemCount()'),
        ' returns 3. Drift moves it to ',
        h('code', 'shop.basket.count()'),
        '.',
      ),
      hint('The switches leave it in place and break it.'),
    ),
  ),
);
