import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-creative': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'creative-home',
  license: 'MIT',
  before: release('5.1.8', 'index.html'),
  after: release('7.0.7', 'dist/index.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['about', 'portfolio', 'contact'].map((id) => kept(`nav-${id}`, 'click', `.nav-link[href="#${id}"]`)),
    kept('headline', 'read', 'h1'),
    kept('pitch', 'read', 'header p'),
    ...['Find Out More', 'Get Started', 'Download Now'].map((text) =>
      kept(text, 'click', `.btn:text("${text}")`),
    ),
    ...['about', 'services', 'contact'].map((id) => kept(`${id}-heading`, 'read', `#${id} h2`)),
    kept('service-title', 'read', 'h3:text("Up to Date")'),
    kept('service-text', 'read', 'h3:text("Ready to Publish") + p'),
    ...[1, 3, 6].map((n) => kept(`project-${n}`, 'click', `.portfolio-box[href$="/${n}.jpg"]`)),
    kept('phone', 'read', '#contact div:text("+1 (")'),
    ['email-link', 'click', '[href^=mailto]', null],
    kept('copyright', 'read', 'footer .small'),
  ],
};
