import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-modern-business': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'modern-business-contact',
  license: 'MIT',
  before: release('4.2.3', 'contact.html'),
  after: release('5.0.7', 'dist/contact.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['About', 'Contact', 'Portfolio', 'Blog'].map((name) =>
      kept(`nav-${name}`, 'click', `.nav-link:text-is("${name}")`),
    ),
    ...['Services', 'Other Pages'].map((name) => [
      `nav-${name}`,
      'click',
      `.nav-link:text-is("${name}")`,
      null,
    ]),
    kept('title', 'read', 'h1'),
    ['address', 'read', 'h3:text("Contact Details") + p', null],
    ['mail-link', 'click', 'a[href^=mailto]', null],
    ...['name', 'phone', 'email', 'message'].map((field) => kept(field, 'type', `#${field}`)),
    ...['Phone', 'Email'].map((field) => kept(`label-${field}`, 'read', `label:text("${field}")`)),
    kept('send', 'click', '[type=submit]'),
    kept('copyright', 'read', 'footer :text("Copyright")'),
  ],
};
