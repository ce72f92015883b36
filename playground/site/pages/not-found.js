import { h } from '../shell/dom.js';
import { showBare } from '../shell/layout.js';
import { siteUrl } from '../shell/state.js';

showBare(
  h('h1', 'Page not found'),
  h('p.lead', 'The playground has nothing at ', h('code', location.pathname), '.'),
  h('a', { href: siteUrl('') }, 'See all pages'),
);
