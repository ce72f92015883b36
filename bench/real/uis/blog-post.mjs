import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-blog-post': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'blog-post-article',
  license: 'MIT',
  before: release('4.1.1', 'index.html'),
  after: release('5.0.9', 'dist/index.html'),
  labels: [
    kept('brand', 'click', '.navbar-brand'),
    ...['Home', 'About', 'Contact'].map((name) =>
      kept(`nav-${name}`, 'click', `.nav-link:has-text("${name}")`),
    ),
    ['nav-Services', 'click', '.nav-link:text-is("Services")', null],
    kept('title', 'read', 'h1'),
    ['author', 'click', '.lead a', null],
    kept('date', 'read', ':text("Posted on")'),
    ['quote', 'read', 'blockquote p', null],
    kept('comment', 'type', 'textarea'),
    ['submit-comment', 'click', '[type=submit]', null],
    ['first-commenter', 'read', '.card + .media h5', 'form + .d-flex > .ms-3 > .fw-bold'],
    kept('search', 'type', '.input-group input'),
    kept('go', 'click', '.input-group button'),
    ...['Web Design', 'Freebies', 'CSS', 'Tutorials'].map((name) =>
      kept(`category-${name}`, 'click', `.list-unstyled a:text-is("${name}")`),
    ),
    kept('widget-text', 'read', '.card-header:text-is("Side Widget") + .card-body'),
    kept('copyright', 'read', ':text("Copyright")'),
  ],
};
