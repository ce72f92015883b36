import { releasesOf } from '../gentelella.mjs';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'gentelella-login',
  ...releasesOf('production/login.html'),
  labels: [
    ['username', 'type', '.login_form [type=text]', '#username'],
    ['password', 'type', '.login_form [type=password]', '#password'],
    ['log-in', 'click', '.login_form a.submit', '#loginForm [type=submit]'],
    ['lost-password', 'click', '.reset_pass', '#forgotPasswordLink'],
    ['create-account', 'click', '.login_form .to_register', '#showRegisterForm'],
    ['brand', 'read', '.login_form .separator h1', '#loginCard h3'],
    ['copyright', 'read', '.login_form p:has-text("All Rights")', 'p:has-text("All Rights")'],
    ['form', 'read', '.login_form form', '#loginForm'],
  ],
};
