import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { 'startbootstrap-shop-homepage': version },
  file: 'dist/index.html',
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'shop-homepage',
  license: 'MIT',
  before: release('4.3.0'),
  after: release('5.0.6'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['Home', 'About'].map((text) => kept(`nav-${text}`, 'click', `.nav-link:has-text("${text}")`)),
    ...['Services', 'Contact'].map((text) => [`nav-${text}`, 'click', `.nav-link:has-text("${text}")`, null]),
    kept('heading', 'read', 'h1'),
    ...[1, 3].map((n) => [`category-${n}`, 'click', `.list-group-item:text("Category ${n}")`, null]),
    ...['prev', 'next'].map((way) => [`slide-${way}`, 'click', `.carousel-control-${way}`, null]),
    ['second-slide', 'click', '[data-slide-to="1"]', null],
    ['description', 'read', '.card:has-text("Item One") .card-text', null],
    kept('copyright', 'read', 'footer p'),
  ],
};
