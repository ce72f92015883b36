import { ROUTES } from '../api/routes.js';
import { callApi } from '../shell/api-client.js';
import { button, card, columns, facts, hint, table } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, switchedOn } from '../shell/state.js';

const cardNumber = switchedOn('declined') ? '4000 0000 0000 0002' : '4242 4242 4242 4242';

/** @type {{ label: string, verb: string, route: string, body?: object, success: (data: any) => string }[]} */
const CALLS = [
  { label: 'Health', verb: 'Check health', route: 'health', success: () => 'The shop is up' },
  {
    label: 'Order',
    verb: 'Create order',
    route: 'order',
    body: { quantity: 2 },
    success: () => 'Order confirmed',
  },
  {
    label: 'Payment',
    verb: 'Test the card',
    route: 'payment',
    body: { card: cardNumber },
    success: () => 'Payment accepted',
  },
  {
    label: 'Ticket',
    verb: 'Open ticket',
    route: 'ticket',
    body: { subject: 'Ink' },
    success: () => 'Ticket opened',
  },
  {
    label: 'Slow quote',
    verb: 'Get quote',
    route: 'quote',
    success: ({ price }) => `Shipping costs ${price}`,
  },
];

const answers = h('div#answers');
const count = h('span#requests', '0');

/** An error takes the place and the look of the message that a test waits for. @param {(typeof CALLS)[number]} call */
async function send({ route, body, success }) {
  count.textContent = String(Number(count.textContent) + 1);
  const { ok, status, data } = await callApi(route, body);
  const banner = drift('.alert', '.ui-banner');
  fill(
    answers,
    ok
      ? h(
          `p${drift('#confirmation', '#call-confirmation')}${banner}`,
          { role: 'status', 'data-tone': 'good' },
          success(data),
        )
      : h(
          `p#call-error${banner}`,
          { role: 'alert', 'data-tone': 'bad' },
          status ? `Error ${status}: ${data.error}` : data.error,
        ),
  );
}

/** @param {(typeof CALLS)[number]} call */
const caller = (call) =>
  button(drift(`#call-${call.route}`, `#${call.route}-action`), call.verb, { onclick: () => send(call) });

showPage(
  columns(
    card(
      'Calls',
      facts(...CALLS.map((call) => [call.label, caller(call)]), ['Requests sent', count]),
      answers,
    ),
    card(
      'Routes',
      hint('In the gone state, the first five answer 503.'),
      table(
        ['Under api/', 'Answer'],
        ROUTES.map(({ method, path, about }) =>
          h('tr', h('td', h('code', `${method} ${path}`)), h('td', about)),
        ),
      ),
    ),
  ),
);
