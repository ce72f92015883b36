// Cards and forms with the same controls, told apart only by a heading.
import { casesFor, h } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene } from '../markup.mjs' */

const PLANS = { Starter: '$9', Team: '$29', Business: '$79', Enterprise: '$199', Campus: '$49' };
const FIELDS = { name: 'Full name', street: 'Street', city: 'City', postcode: 'Postcode' };

/** @type {(plans: string[], later: boolean) => Page} */
function pricing(plans, later) {
  const card = (/** @type {string} */ plan) => {
    const controls = [
      h('input', { is: `${plan}/seats`, type: 'number', 'aria-label': 'Seats' }),
      h('button', { is: `${plan}/choose`, class: later ? 'cta' : 'btn buy' }, 'Choose plan'),
      h('a', { is: `${plan}/details`, href: '#details' }, 'Details'),
    ];
    return h(
      later ? 'article' : 'div',
      { class: later ? 'tile' : 'card' },
      h(later ? 'h2' : 'h3', {}, plan),
      h('p', { is: `${plan}/price`, class: later ? 'tile-cost' : 'price' }, `${PLANS[plan]} a month`),
      later ? h('footer', {}, controls) : controls,
    );
  };
  return {
    title: 'Pricing',
    style: 'main{display:flex;gap:12px}.card,.tile{border:1px solid;padding:12px;width:220px}',
    body: [h('h1', {}, 'Pricing'), h('main', {}, plans.map(card))],
  };
}

/** @type {(kinds: string[], later: boolean, random: Random) => Page} */
function addresses(kinds, later, random) {
  const field = (/** @type {string} */ kind, /** @type {string} */ key) => {
    const id = `input-${random.hash()}`;
    const input = h('input', { is: `${kind}/${key}`, id, class: later ? 'control' : 'form-input' });
    return h('div', {}, h('label', { for: id }, FIELDS[key]), later ? h('span', {}, input) : input);
  };
  const form = (/** @type {string} */ kind) =>
    h(
      'form',
      { class: later ? 'panel' : 'address' },
      h('h2', {}, `${kind} address`),
      Object.keys(FIELDS).map((key) => field(kind, key)),
      h('button', { is: `${kind}/save`, class: later ? 'primary' : 'save' }, 'Save'),
    );
  return { title: 'Addresses', body: [h('h1', {}, 'Your addresses'), ...kinds.map(form)] };
}

const ADDRESS_PARTS = { name: 'type', street: 'type', city: 'type', postcode: 'type', save: 'click' };

/** @type {Record<string, (random: Random) => Scene>} */
export const twins = {
  'twin-cards': (random) => {
    const plans = random.shuffled(Object.keys(PLANS));
    return {
      before: pricing(plans.slice(0, 4), false),
      after: pricing([plans[2], plans[4], plans[3], plans[0]], true),
      actions: casesFor(plans.slice(0, 4), {
        choose: 'click',
        details: 'click',
        seats: 'type',
        price: 'read',
      }),
    };
  },
  'twin-forms-swapped': (random) => ({
    before: addresses(['Billing', 'Shipping'], false, random),
    after: addresses(['Shipping', 'Billing'], true, random),
    actions: casesFor(['Billing', 'Shipping'], ADDRESS_PARTS),
  }),
  'twin-form-removed': (random) => ({
    before: addresses(['Billing', 'Shipping'], false, random),
    after: addresses(['Shipping'], true, random),
    actions: casesFor(['Billing', 'Shipping'], ADDRESS_PARTS),
  }),
};
