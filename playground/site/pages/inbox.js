import {
  actions,
  button,
  card,
  columns,
  field,
  form,
  hint,
  result,
  wrongAction,
} from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { mailFor } from '../shell/mailbox.js';
import { drift, query, siteUrl, unlessGone } from '../shell/state.js';
import { storageBlocked } from '../shell/storage.js';

const recipient = h('input#recipient', { type: 'email', value: query.get('to') ?? '' });
const messages = h('div#messages');

/** @param {import('../shell/mailbox.js').Mail} mail */
function message({ subject, code, link }) {
  const secret = code
    ? h('p', 'Enter this code: ', h(drift('strong.login-code', 'strong.mail-body__code'), code))
    : h('p', h(drift('a.magic-link', 'a.mail-body__cta'), { href: siteUrl(link) }, 'Sign in to the shop'));
  const footer = hint(
    'Help desk ',
    h('strong', '555 0100'),
    ' · ',
    h('a', { href: '#unsubscribe', onclick: wrongAction('unsubscribed') }, 'Unsubscribe'),
  );
  return h('article.mail', h('h3', subject), drift(secret, h('div.mail-body', unlessGone(secret))), footer);
}

function showMail() {
  if (storageBlocked)
    return fill(messages, h('p#blocked', 'This browser blocks storage, so it can hold no mail.'));
  const mail = mailFor(recipient.value);
  const empty = unlessGone(h(drift('p#no-mail', 'p.empty-state'), 'No mail for this address.'));
  fill(messages, mail.length > 0 ? mail.map(message) : empty);
}

addEventListener('storage', showMail);
showMail();
showPage(
  columns(
    card(
      'Mailbox',
      form(
        showMail,
        field('Recipient', recipient),
        actions(button('#check-mail', 'Check mail', { type: 'submit' })),
      ),
    ),
    card('Messages', messages),
  ),
  result,
);
