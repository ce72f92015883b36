import { kept } from '../labels.mjs';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'freelancer-landing',
  license: 'MIT',
  before: { packages: { 'startbootstrap-freelancer': '4.1.1' }, file: 'index.html' },
  after: { packages: { 'startbootstrap-freelancer': '7.0.7' }, file: 'dist/index.html' },
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['about', 'contact'].map((name) => kept(`nav-${name}`, 'click', `nav [href="#${name}"]`)),
    kept('title', 'read', 'h1'),
    ['subheading', 'read', 'header h2', '.masthead-subheading'],
    ...[2, 5].map((n) => [
      `project-${n}`,
      'click',
      `[href="#portfolio-modal-${n}"]`,
      `[data-bs-target="#portfolioModal${n}"]`,
    ]),
    kept('about-heading', 'read', '#about h2'),
    kept('download', 'click', '#about .btn'),
    ...['name', 'email', 'phone', 'message'].map((field) => kept(field, 'type', `#${field}`)),
    ['send', 'click', '#sendMessageButton', '#submitButton'],
    kept('address', 'read', 'h4:text("Location") + p'),
    ['facebook', 'click', 'a:has(.fa-facebook)', 'a:has(.fa-facebook-f)'],
    ['google-plus', 'click', 'a:has(.fa-google-plus)', null],
    ['linkedin', 'click', 'a:has(.fa-linkedin)', 'a:has(.fa-linkedin-in)'],
    kept('dribbble', 'click', 'a:has(.fa-dribbble)'),
    kept('footer-link', 'click', 'footer p a'),
    kept('copyright', 'read', '.copyright small'),
  ],
};
