import {
  actions,
  button,
  card,
  columns,
  facts,
  field,
  report,
  result,
  table,
  wrongAction,
} from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, isGone, reordered, switchedOn, unlessGone } from '../shell/state.js';

const ITEMS = [
  { name: 'Linen notebook', price: 18, removedWhenGone: true },
  { name: 'Fountain pen', price: 42 },
  { name: 'Blue-black ink', price: 9 },
];

const euros = (/** @type {number} */ amount) => `€${amount.toFixed(2)}`;
const cart = new Set(ITEMS.filter((item) => !(isGone && item.removedWhenGone)));
const total = h(drift('strong.order-total', 'strong.summary__amount'));

function showTotal() {
  total.textContent = euros([...cart].reduce((sum, item) => sum + item.price, 0));
}

/** @param {(typeof ITEMS)[number]} item */
function cartRow(item) {
  const remove = () => {
    cart.delete(item);
    row.remove();
    showTotal();
    report(`Removed ${item.name}`);
  };
  const row = h(
    drift(`tr#item-${ITEMS.indexOf(item) + 1}.cart-row`, 'tr.line-item'),
    h('td', item.name),
    h('td', euros(item.price)),
    h('td', button(drift('.remove', ''), 'Remove', { onclick: remove })),
  );
  return row;
}

const voucher = h('input#voucher', { 'data-testid': drift('promo-code', 'voucher-input') });
const recipient = h(drift('input#full-name', 'input#shipping-name'), { autocomplete: 'name' });
const street = h(drift('input#street', 'input#shipping-street'), { autocomplete: 'street-address' });
const delivery = h(
  drift('select#delivery', 'select#shipping-method'),
  { onchange: () => report(`Delivery: ${delivery.value}`) },
  ['Standard', 'Express', 'Pick-up'].map((name) => h('option', name)),
);
/** @param {string} id @param {string} label @param {() => void} onTicked @param {string} whenCleared */
function option(id, label, onTicked, whenCleared) {
  const box = h(`input${id}`, {
    type: 'checkbox',
    onchange: () => (box.checked ? onTicked() : report(whenCleared)),
  });
  return h('label.choice', box, label);
}

function order() {
  if (cart.size === 0) report('Your cart is empty', 'bad');
  else report('Order placed');
}

const relabelled = switchedOn('relabel');
const placeOrder = button(
  drift('#place-order', '#checkout-submit'),
  relabelled ? 'Cancel order' : 'Place order',
  {
    primary: true,
    disabled: switchedOn('disabled'),
    onclick: relabelled ? wrongAction('cancelled the order') : order,
  },
);
const decoy = button(drift('#save-order', '#checkout-save'), 'Save order for later', {
  primary: isGone,
  onclick: wrongAction('saved the order for later'),
});

showTotal();
showPage(
  columns(
    card(
      'Shipping',
      unlessGone(field('Full name', recipient)),
      field('Street', street),
      unlessGone(field('Delivery', delivery)),
      reordered(
        unlessGone(
          option(
            drift('#gift-wrap', '#option-gift'),
            'Wrap as a gift',
            () => report('Gift wrap added'),
            'Gift wrap removed',
          ),
        ),
        option(
          drift('#newsletter', '#option-news'),
          'Send me offers',
          wrongAction('subscribed to offers'),
          'No offers will be sent',
        ),
      ),
    ),
    card(
      'Your cart',
      table(['Item', 'Price', 'Change'], reordered(...[...cart].map(cartRow))),
      unlessGone(field('Promo code', voucher)),
      facts(['Shipping', h('span', 'Free')], unlessGone(['Total', total])),
      actions(reordered(unlessGone(placeOrder), decoy)),
    ),
  ),
  result,
);
