import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-landing-page': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'landing-page',
  license: 'MIT',
  before: release('5.0.0', 'index.html'),
  after: release('6.0.6', 'dist/index.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    kept('headline', 'read', 'h1'),
    ...['.masthead', '.call-to-action'].flatMap((part) => [
      kept(`${part.slice(1)}-email`, 'type', `${part} input`),
      kept(`${part.slice(1)}-submit`, 'click', `${part} button`),
    ]),
    kept('feature-version', 'read', 'h3:text("Bootstrap")'),
    kept('feature-text', 'read', 'h3:text("Easy to Use") + p'),
    kept('showcase-version', 'read', 'h2:text("Updated For")'),
    kept('testimonials-heading', 'read', '.testimonials h2'),
    kept('second-quote', 'read', ':nth-match(.testimonial-item p, 2)'),
    kept('third-author', 'read', ':nth-match(.testimonial-item h5, 3)'),
    kept('sign-up-heading', 'read', '.call-to-action h2'),
    ...['About', 'Contact', 'Privacy Policy'].map((text) => kept(text, 'click', `footer a:text("${text}")`)),
    kept('copyright', 'read', 'footer p'),
  ],
};
