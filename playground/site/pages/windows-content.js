import { callApi } from '../shell/api-client.js';
import { actions, button, facts, field, form, hint, report, result } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showEmbedded } from '../shell/layout.js';
import { openTab } from '../shell/openers.js';
import { query, siteUrl } from '../shell/state.js';

const REDIRECT_DELAY_MS = 600;

/** @param {Window} shop */
function tellPaid(shop) {
  shop?.postMessage('paid', location.origin);
  report('Paid');
}

function approve() {
  if (query.get('then') === 'code') return openTab('windows/code/', 'bank', 'popup,width=380,height=380');
  tellPaid(opener);
  if (query.get('then') === 'close') setTimeout(close, 300);
}

async function askForCode() {
  const { ok, data } = await callApi('code', {});
  if (!ok) return report(data.error, 'bad');
  const code = h('input#code', { autocomplete: 'one-time-code' });
  const verify = async () => {
    const answer = await callApi('verify', { code: code.value, challenge: data.challenge });
    return answer.ok ? tellPaid(opener?.opener) : report(answer.data.error, 'bad');
  };
  return [
    hint('Your phone shows ', h('strong#phone-code', data.code)),
    form(
      verify,
      field('Code', code),
      actions(button('#verify', 'Verify', { primary: true, type: 'submit' })),
    ),
  ];
}

function redirect() {
  setTimeout(() => location.replace(siteUrl('windows/pay/')), REDIRECT_DELAY_MS);
  return hint('Taking you to the payment page.');
}

const CONTENT = {
  'windows/pay/': () => [
    facts(['Amount', '€69.00']),
    actions(button('#approve', 'Approve', { primary: true, onclick: approve })),
  ],
  'windows/terms/': () => hint('Refunds are made within 14 days.'),
  'windows/gateway/': redirect,
  'windows/code/': askForCode,
};

showEmbedded(h('h1', document.title), await CONTENT[document.body.dataset.page](), result);
