const file = 'production/login.html';
// Release 2 ships its styles only as Sass, so the page gets the two libraries that they build on.
const STYLES = ['/bootstrap/dist/css/bootstrap.css', '/@fortawesome/fontawesome-free/css/all.css'];

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'gentelella-login',
  license: 'MIT',
  before: { packages: { gentelella: '1.4.0' }, file },
  after: {
    packages: { gentelella: '2.1.0', bootstrap: '5.3.3', '@fortawesome/fontawesome-free': '6.5.2' },
    file,
    async prepare(page) {
      for (const url of STYLES) await page.addStyleTag({ url });
    },
  },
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
