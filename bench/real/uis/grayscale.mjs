import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-grayscale': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'grayscale-home',
  license: 'MIT',
  before: release('5.0.2', 'index.html'),
  after: release('7.0.6', 'dist/index.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['About', 'Projects', 'Contact'].map((text) =>
      kept(`nav-${text}`, 'click', `.nav-link:text("${text}")`),
    ),
    kept('headline', 'read', 'h1'),
    kept('pitch', 'read', 'header h2'),
    kept('get-started', 'click', 'header .btn'),
    kept('about-heading', 'read', '#about h2'),
    kept('preview-link', 'click', '#about a'),
    kept('project-title', 'read', 'h4:text("Misty")'),
    kept('project-text', 'read', 'h4:text("Mountains") + p'),
    kept('sign-up-heading', 'read', '#signup h2'),
    kept('email', 'type', '#signup input'),
    kept('subscribe', 'click', '#signup button'),
    ...['Address', 'Phone'].map((card) => kept(card, 'read', `.card:has(h4:text("${card}")) .small`)),
    kept('email-link', 'click', '.card a'),
    ...['twitter', 'facebook-f', 'github'].map((icon) => kept(icon, 'click', `a:has(.fa-${icon})`)),
    kept('copyright', 'read', 'footer > div'),
  ],
};
