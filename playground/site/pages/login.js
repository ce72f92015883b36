import { callApi } from '../shell/api-client.js';
import {
  actions,
  button,
  card,
  columns,
  facts,
  field,
  form,
  hint,
  report,
  result,
} from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, unlessGone } from '../shell/state.js';

const username = h(drift('input#username', 'input#login-user'), { autocomplete: 'username' });
const password = h(drift('input#password', 'input#login-secret'), {
  type: 'password',
  autocomplete: 'current-password',
});

async function signIn() {
  const { ok, data } = await callApi('login', { username: username.value, password: password.value });
  report(ok ? 'Signed in' : data.error, ok ? 'good' : 'bad');
}

showPage(
  columns(
    card(
      'Your account',
      form(
        signIn,
        unlessGone(field('Username', username)),
        unlessGone(field('Password', password)),
        field('Team (optional)', h('input#team')),
        actions(button('#sign-in', 'Sign in', { primary: true, type: 'submit' })),
      ),
    ),
    card(
      'The accepted pair',
      facts(['Name', h('code', 'reader')], ['Secret', h('code', 'Marbled-paper-1907')]),
      hint('A wrong name and a wrong password get the same error.'),
    ),
  ),
  result,
);
