import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-new-age': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'new-age-home',
  license: 'MIT',
  before: release('4.1.1', 'index.html'),
  after: release('6.0.7', 'dist/index.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['Download', 'Features'].map((name) => kept(`nav-${name}`, 'click', `.nav-link:text-is("${name}")`)),
    ['nav-Contact', 'click', '.nav-link:text-is("Contact")', null],
    kept('headline', 'read', 'h1'),
    ['start-now', 'click', '.masthead .btn', null],
    kept('download-heading', 'read', '#download h2'),
    ['features-heading', 'read', '#features h2', null],
    ...['Device Mockups', 'Free to Use', 'Open Source'].map((name) =>
      kept(name, 'read', `h3:text-is("${name}")`),
    ),
    kept('flexible-use-text', 'read', 'h3:text-is("Flexible Use") + p'),
    kept('call-heading', 'read', '.cta h2'),
    kept('call-button', 'click', '.cta .btn'),
    ...['twitter', 'facebook'].map((site) => [site, 'click', `.social-${site} a`, null]),
    kept('copyright', 'read', 'footer :text("All Rights Reserved")'),
    ...['Privacy', 'Terms', 'FAQ'].map((name) => kept(name, 'click', `footer a:text-is("${name}")`)),
  ],
};
