import { actions, button, facts, hint, report, result } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showEmbedded } from '../shell/layout.js';
import { siteUrl } from '../shell/state.js';

const CONTENT = {
  'tabs/invoice/': () => facts(['Customer', 'Harbour Books'], ['Due', '€69.00']),
  'tabs/report/': () => facts(['Notebooks', '312'], ['Pens', '87']),
  'tabs/receipt/': () => hint('Nothing tells this tab from its twin.'),
  'tabs/viewer/': () => h('iframe#document', { title: 'Contract', src: siteUrl('tabs/contract/') }),
  'tabs/contract/': () =>
    actions(button('#agree', 'Agree', { primary: true, onclick: () => report('Agreed') })),
  'tabs/print/': () => [
    hint('This tab closes when it is done.'),
    actions(button('#done', 'Done', { onclick: () => setTimeout(close, 300) })),
  ],
  'tabs/advert/': () => hint('An advert. No test came here for it.'),
};

showEmbedded(h('h1', document.title), CONTENT[document.body.dataset.page](), result);
