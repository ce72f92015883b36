// Web components, whose controls sit in shadow roots and take their captions from slots.
import { casesFor, h, shadowRoot } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene } from '../markup.mjs' */

const TOPICS = ['Profile', 'Billing', 'Notifications', 'Workspace'];

/** @type {(topics: string[], later: boolean, shadowed: boolean) => Page} */
function page(topics, later, shadowed) {
  const inside = (...children) => (shadowed ? shadowRoot(...children) : children);
  const button = (/** @type {string} */ is, /** @type {string} */ caption) =>
    shadowed
      ? h(
          later ? 'ui-button' : 'x-button',
          { also: is },
          shadowRoot(h('button', { is, id: 'control', class: later ? 'base' : 'btn' }, h('slot'))),
          caption,
        )
      : h('button', { is, class: 'btn' }, caption);
  const field = (/** @type {string} */ is, /** @type {string} */ label) =>
    h(later ? 'ui-field' : 'x-field', {}, inside(h('label', {}, label, h('input', { is }))));
  const panel = (/** @type {string} */ topic) =>
    h(
      later ? 'ui-panel' : 'x-panel',
      { style: 'display:block' },
      inside(
        h('h2', { is: `${topic}/heading` }, topic),
        field(`${topic}/contact`, 'Contact'),
        field(`${topic}/note`, 'Note'),
        h('div', {}, button(`${topic}/apply`, 'Apply'), button(`${topic}/preview`, 'Preview')),
      ),
    );
  return { title: 'Settings', body: [h('h1', {}, 'Settings'), h('main', {}, topics.map(panel))] };
}

/** @type {(shadowedBefore: boolean) => (random: Random) => Scene} */
const componentScene = (shadowedBefore) => (random) => {
  const topics = random.shuffled(TOPICS);
  return {
    before: page(topics, false, shadowedBefore),
    after: page([topics[3], topics[0], topics[2]], true, true),
    actions: casesFor(topics, { heading: 'read', note: 'type', apply: 'click', preview: 'click' }),
  };
};

export const components = {
  'shadow-roots': componentScene(true),
  'shadow-roots-adopted': componentScene(false),
};
