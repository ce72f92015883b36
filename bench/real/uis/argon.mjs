import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { '@creative-tim-official/argon-dashboard-free': version },
  file: 'examples/profile.html',
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'argon-profile',
  license: 'MIT',
  before: release('1.0.0'),
  after: release('1.2.0'),
  labels: [
    ...['tables', 'login', 'profile'].map((name) =>
      kept(`nav-${name}`, 'click', `#sidenav-main .nav-link[href$="${name}.html"]`),
    ),
    kept('getting-started', 'click', 'a:has-text("Getting started")'),
    ['page-title', 'click', '.navbar-top a.h4', null],
    kept('search', 'type', '.navbar-search input'),
    kept('user-menu', 'click', '.navbar-top .nav-link:has(.avatar)'),
    kept('greeting', 'read', 'h1'),
    ...['Edit profile', 'Connect', 'Message', 'Settings'].map((text) =>
      kept(text, 'click', `a.btn:text-is("${text}")`),
    ),
    kept('photo-count', 'read', '.heading:has(+ :text("Photos"))'),
    ['show-more', 'click', 'a:text("Show more")', null],
    kept('contact-heading', 'read', 'h6:text("Contact information")'),
    ...['username', 'email', 'last-name', 'city', 'postal-code'].map((field) =>
      kept(field, 'type', `#input-${field}`),
    ),
    kept('about', 'type', 'textarea'),
    kept('footer-blog', 'click', 'footer a:text("Blog")'),
  ],
};
