// Datagrok's markup: `name` follows the caption, is not unique, and stays behind in hidden copies.
import { casesFor, h } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene, Tag } from '../markup.mjs' */

const STYLE = `.d4-dialog,.panel-base{display:inline-block;vertical-align:top;border:1px solid;margin:8px;padding:8px}
  .grok-icon{display:inline-block;width:14px;height:14px;margin:2px;background:#555;cursor:pointer}
  .d4-viewer{width:240px;height:120px}canvas{width:100%;height:100%}.d4-menu-item{cursor:pointer}`;
const VIEWERS = ['Grid', 'Scatter plot', 'Histogram', 'Bar chart'];

/** @type {(prefix: string, ...levels: string[]) => string} */
const nameOf = (prefix, ...levels) => `${prefix}-${levels.join('---').replace(/[ _:]/g, '-')}`;

/** @type {(title: string, inputs: Record<string, string>, later: boolean, stale?: boolean) => Tag} */
function dialog(title, inputs, later, stale = false) {
  const is = (/** @type {string} */ part) => (stale ? undefined : `${title}/${part}`);
  const input = ([key, caption]) =>
    h(
      'div',
      { name: nameOf('input-host', caption), class: 'ui-input-root' },
      h('label', { class: 'ui-label ui-input-label' }, h('span', {}, caption)),
      h('input', { is: is(key), name: nameOf('input', caption), class: 'ui-input-editor' }),
    );
  const button = (/** @type {string} */ caption) => {
    const name = later ? nameOf('button', title, caption) : nameOf('button', caption);
    return h('button', { is: is(caption), name, class: 'ui-btn ui-btn-ok' }, h('span', {}, caption));
  };
  return h(
    'div',
    { name: nameOf('dialog', title), class: 'd4-dialog', style: stale && 'display:none' },
    h('div', { class: 'd4-dialog-header' }, h('div', { class: 'd4-dialog-title' }, title)),
    h('div', { class: 'd4-dialog-contents ui-form' }, Object.entries(inputs).map(input)),
    h('div', { class: 'd4-dialog-footer' }, ['OK', 'CANCEL'].map(button)),
  );
}

/** @type {(type: string, later: boolean) => Tag} */
function viewer(type, later) {
  const icon = (part, name, picture) =>
    h('i', { is: `${type}/${part}`, name, class: `grok-icon ${later ? 'far' : 'fal'} fa-${picture}` });
  const icons = [
    icon('settings', later ? 'icon-settings' : 'icon-font-icon-settings', 'cog'),
    icon('close', later ? 'icon-times' : 'Close', 'times'),
  ];
  return h(
    'div',
    { class: 'panel-base' },
    h('div', { class: 'panel-titlebar' }, h('span', {}, type), later ? h('span', {}, icons) : icons),
    h(
      'div',
      { name: nameOf('viewer', type), class: 'd4-viewer' },
      h('canvas', { is: `${type}/canvas`, name: later ? 'overlay' : 'canvas' }),
    ),
  );
}

/** @type {(group: string, captions: string[]) => Tag} */
function menu(group, captions) {
  const item = (/** @type {string} */ caption, /** @type {boolean} */ copy) =>
    h(
      'div',
      {
        is: !copy && `menu/${caption}`,
        name: nameOf('div', 'Bio', group, caption),
        'd4-name': caption,
        class: 'd4-menu-item',
        style: copy && 'width:0;height:0;overflow:hidden',
      },
      h('div', { class: 'd4-menu-item-label' }, caption),
    );
  const items = captions.map((caption) => item(caption, false));
  return h('div', { class: 'd4-menu-popup' }, item(captions[0], true), items);
}

/** @type {(body: Tag[]) => Page} */
const page = (body) => ({ title: 'Datagrok', style: STYLE, body: [h('div', { id: 'rootDiv' }, body)] });

/** @type {Record<string, (random: Random) => Scene>} */
export const datagrok = {
  'datagrok-dialogs': () => {
    const alignment = {
      sequence: 'Sequence',
      open: 'Gap open',
      extend: 'Gap extend',
      terminal: 'Terminal gap',
    };
    const column = { name: 'Name', type: 'Type' };
    return {
      before: page([
        dialog('MSA', alignment, false),
        dialog('Add New Column', column, false),
        dialog('Save project', { name: 'Name' }, false),
      ]),
      after: page([
        dialog('MSA', alignment, false, true),
        dialog('Save project', { name: 'Name' }, true),
        dialog('MSA', { sequence: 'Sequence', extend: 'Gap Extend', open: 'Gap Open' }, true),
      ]),
      actions: {
        ...casesFor(['MSA', 'Add New Column', 'Save project'], { OK: 'click', CANCEL: 'click' }),
        ...casesFor(['MSA'], { sequence: 'type', open: 'type', extend: 'type', terminal: 'type' }),
        ...casesFor(['Add New Column', 'Save project'], { name: 'type' }),
      },
    };
  },
  'datagrok-viewers': (random) => {
    const types = random.shuffled(VIEWERS);
    const commands = random.shuffled(['MSA...', 'Sequence Space...', 'Activity Cliffs...', 'Composition']);
    return {
      before: page([menu('Analyze', commands), ...types.map((type) => viewer(type, false))]),
      after: page([
        menu('Analysis', commands.toSpliced(1, 1)),
        ...[types[2], types[3], types[0]].map((type) => viewer(type, true)),
      ]),
      actions: {
        ...casesFor(types, { settings: 'click', close: 'click', canvas: 'click' }),
        ...casesFor(['menu'], Object.fromEntries(commands.map((caption) => [caption, 'click']))),
      },
    };
  },
};
