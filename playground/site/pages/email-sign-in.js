import { callApi } from '../shell/api-client.js';
import { actions, button, card, columns, field, form, report, result } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { deliver } from '../shell/mailbox.js';
import { drift, query, siteUrl } from '../shell/state.js';

const email = h('input#email', { type: 'email', required: true });
const code = h(drift('input#code', 'input#otp-input'), {
  autocomplete: 'one-time-code',
  inputmode: 'numeric',
});
const inbox = h('a#open-inbox', { href: siteUrl('inbox/'), target: '_blank' }, 'Open the inbox');
let challenge = '';

/** @param {SubmitEvent} event */
async function send({ submitter }) {
  const { ok, data } = await callApi('code', { expired: query.get('mail') === 'expired' });
  if (!ok) return report(data.error, 'bad');
  challenge = data.challenge;
  const mail =
    submitter.id === 'mail-link'
      ? { subject: 'Your sign-in link', link: `email-sign-in/link/?${new URLSearchParams(data)}` }
      : { subject: 'Your sign-in code', code: data.code };
  if (query.get('mail') !== 'lost') deliver(email.value, mail);
  inbox.href = siteUrl(`inbox/?${new URLSearchParams({ to: email.value })}`);
  report('Mail sent');
}

async function verify() {
  const { ok, data } = await callApi('verify', { code: code.value.trim(), challenge });
  report(ok ? 'Signed in' : data.error, ok ? 'good' : 'bad');
}

showPage(
  columns(
    card(
      'Ask for a mail',
      form(
        send,
        field('E-mail', email),
        actions(
          button('#mail-code', 'Mail me a code', { type: 'submit' }),
          button('#mail-link', 'Mail me a link', { type: 'submit' }),
          inbox,
        ),
      ),
    ),
    card(
      'Enter the code',
      form(
        verify,
        field('Code', code),
        actions(button('#verify', 'Verify', { primary: true, type: 'submit' })),
      ),
    ),
  ),
  result,
);
