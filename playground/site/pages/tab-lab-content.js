import { facts } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showEmbedded } from '../shell/layout.js';
import { load } from '../shell/storage.js';

const { page } = document.body.dataset;
const { title = document.title, titleDelay } =
  load('lab-tabs', []).find((tab) => tab.path.startsWith(page)) ?? {};

document.title = titleDelay ? '' : title;
if (titleDelay) setTimeout(() => (document.title = title), titleDelay);

showEmbedded(
  h('h1', title),
  facts(
    ['Path', h('code#path', `/${page}`)],
    ['Query', h('code', location.search)],
    ['Fragment', h('code', location.hash)],
  ),
);
