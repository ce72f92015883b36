import { actions, button, card, columns, facts, field, form, report, result } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, unlessGone } from '../shell/state.js';
import { load, save } from '../shell/storage.js';

/** Both the list on the page and the check on submit. @type {{ text: string, hidden?: boolean, holds: (password: string) => boolean }[]} */
const RULES = [
  { text: 'At least 12 characters', holds: (password) => password.length >= 12 },
  { text: 'A capital letter', holds: (password) => /\p{Lu}/u.test(password) },
  { text: 'A digit', holds: (password) => /\d/.test(password) },
  {
    text: 'No character three times in a row',
    hidden: true,
    holds: (password) => !/(.)\1\1/u.test(password),
  },
];

const email = h('input#email', { type: 'email', required: true });
const password = h('input#new-password', {
  type: 'password',
  autocomplete: 'new-password',
  oninput: showPolicy,
});
const policy = h('ul#policy');
const attempts = h('span#attempts', String(load('attempts', 0)));

function showPolicy() {
  const shown = RULES.filter((rule) => !rule.hidden);
  fill(
    policy,
    shown.map((rule) => h(rule.holds(password.value) ? 'li.is-met' : 'li', rule.text)),
  );
}

function signUp() {
  attempts.textContent = String(Number(attempts.textContent) + 1);
  save('attempts', Number(attempts.textContent));
  const broken = RULES.find((rule) => !rule.holds(password.value));
  report(broken ? `Password refused. ${broken.text}` : 'Account created', broken ? 'bad' : 'good');
}

function startOver() {
  password.form.reset();
  save('attempts', undefined);
  attempts.textContent = '0';
  showPolicy();
  report('');
}

showPolicy();
showPage(
  columns(
    card(
      'New account',
      form(
        signUp,
        field('E-mail', email),
        field('Choose a password', password),
        actions(
          unlessGone(
            button(drift('#create-account', '#register-button'), 'Create account', {
              primary: true,
              type: 'submit',
            }),
          ),
          button('#start-over', 'Start over', { onclick: startOver }),
        ),
      ),
    ),
    card('Password policy', policy, facts(['Attempts in this browser', attempts])),
  ),
  result,
);
