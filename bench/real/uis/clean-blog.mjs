import { kept } from '../labels.mjs';

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'clean-blog-contact',
  license: 'MIT',
  before: { packages: { 'startbootstrap-clean-blog': '4.1.1' }, file: 'contact.html' },
  after: { packages: { 'startbootstrap-clean-blog': '6.0.9' }, file: 'dist/contact.html' },
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['index', 'about', 'post', 'contact'].map((name) =>
      kept(`nav-${name}`, 'click', `.nav-link[href="${name}.html"]`),
    ),
    kept('title', 'read', 'h1'),
    kept('subheading', 'read', '.subheading'),
    kept('introduction', 'read', 'p:text("Want to get in touch")'),
    kept('form', 'read', '#contactForm'),
    ...['name', 'email', 'phone', 'message'].map((field) => kept(field, 'type', `#${field}`)),
    ['send', 'click', '#sendMessageButton', '#submitButton'],
    ['copyright', 'read', '.copyright', 'footer .small'],
  ],
};
