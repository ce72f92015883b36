import { callApi } from '../shell/api-client.js';
import {
  actions,
  button,
  card,
  columns,
  facts,
  hint,
  report,
  result,
  wrongAction,
} from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, query, unlessGone } from '../shell/state.js';

const nextStep = h('div');

async function checkOut() {
  const { ok, data } = await callApi('order', { quantity: 2 });
  if (!ok) return report(data.error, 'bad');
  fill(nextStep, card('Payment', hint('Choose how you would like to pay.')));
}

async function askSupport() {
  const { ok, data } = await callApi('ticket', { subject: 'Basket' });
  if (!ok) return report(data.error, 'bad');
  fill(nextStep, card('Support', hint('We will write to you about your basket.')));
}

const BROKEN_EFFECTS = { other: askSupport, none: () => {} };
const effect = query.get('effect');
const onclick = Object.hasOwn(BROKEN_EFFECTS, effect) ? BROKEN_EFFECTS[effect] : checkOut;

showPage(
  columns(
    card(
      'Your basket',
      facts(['Linen notebook', '€18.00'], ['Fountain pen', '€42.00']),
      actions(
        button('#keep-shopping', 'Keep shopping', { onclick: wrongAction('went back to the shop') }),
        unlessGone(
          button(drift('#checkout', '#continue'), drift('Checkout', 'Continue'), { primary: true, onclick }),
        ),
      ),
    ),
    card(
      'A customer’s review',
      hint('The paper takes ink well, and the spine lies flat.'),
      actions(
        button('#helpful', 'Helpful', { onclick: wrongAction('rated the review') }),
        unlessGone(
          button(drift('#reply', '#comment'), drift('Reply', 'Comment'), {
            onclick: () => report('Replies are closed'),
          }),
        ),
      ),
    ),
  ),
  nextStep,
  result,
);
