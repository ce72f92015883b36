// Buttons without text, which differ only in their icon.
import { casesFor, h } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene, Tag } from '../markup.mjs' */

const OUTLINES = {
  bold: 'M4 2h5v5H4v7h7V7',
  italic: 'M7 2h5M4 14h5M10 2 6 14',
  underline: 'M4 2v8h8V2M3 14h10',
  undo: 'M6 3 2 7l4 4M2 7h12',
  redo: 'M10 3l4 4-4 4M14 7H2',
  print: 'M4 6V2h8v4h2v6H2V6z',
  download: 'M8 2v9L4 7m4 4 4-4M2 14h12',
  upload: 'M8 11V2L4 6m4-4 4 4M2 14h12',
  share: 'M13 3 3 8l10 5',
};
const STYLE = 'button{width:32px;height:32px}i{display:inline-block;width:14px;height:14px;background:#555}';

/** @type {(icon: (tool: string, later: boolean) => Tag) => (random: Random) => Scene} */
const toolbarScene = (icon) => (random) => {
  /** @type {(tools: string[], later: boolean) => Page} */
  const page = (tools, later) => {
    const buttons = tools.map((tool) =>
      h('button', { is: `tool/${tool}`, class: later ? 'bar-item' : 'tool' }, icon(tool, later)),
    );
    const bar = later
      ? h('div', { role: 'toolbar' }, h('span', {}, buttons.slice(0, 3)), h('span', {}, buttons.slice(3)))
      : h('div', { class: 'toolbar' }, buttons);
    return { title: 'Notes', style: STYLE, body: [h('h1', {}, 'Notes'), bar, h('textarea')] };
  };
  const [added, ...tools] = random.shuffled(Object.keys(OUTLINES));
  // One tool gives its place to a new one, one goes, and the first moves to the end.
  const later = [...tools.slice(1).with(1, added).toSpliced(4, 1), tools[0]];
  const clicks = Object.fromEntries(tools.map((tool) => [tool, 'click']));
  return { before: page(tools, false), after: page(later, true), actions: casesFor(['tool'], clicks) };
};

const svg = (/** @type {Tag} */ shape) => h('svg', { width: 16, height: 16, viewBox: '0 0 16 16' }, shape);

export const toolbars = {
  'icons-font': toolbarScene((tool, later) => h('i', { class: `${later ? 'bi bi' : 'fa fa'}-${tool}` })),
  'icons-sprite': toolbarScene((tool, later) => svg(h('use', { href: `#${later ? 'i' : 'icon'}-${tool}` }))),
  'icons-outline': toolbarScene((tool) =>
    svg(h('path', { d: OUTLINES[tool], stroke: '#000', fill: 'none' })),
  ),
};
