// The character that an icon font draws in an element. It outlasts the class that asks for it.
import { dom, styleOf, table, wordSet } from './dom.js';

/** The name under which a glyph travels among its element's attributes. */
export const GLYPH_ATTRIBUTE = '::before';

const CONTROLS = wordSet('a button');
const ICONS_IF_EMPTY = wordSet('i span em div');
const PRIVATE_USE = /^"([\ue000-\uf8ff])"/;

function drawnIn(element: Element): string {
  const glyph = PRIVATE_USE.exec(styleOf(element, '::before').content)?.[1];
  return glyph ? `‹U+${glyph.charCodeAt(0).toString(16).toUpperCase()}›` : '';
}

/** Finds glyphs. One instance serves one unchanging state of the page. */
export class Glyphs {
  /** Asking for a style is slow, and a table repeats its icons in each row. */
  private readonly byClasses = table<string>();

  /** The glyph's code point, as in `‹U+F00D›`, or ''. */
  of(element: Element, tag: string): string {
    const { attribute, first, parent } = dom();
    const classes =
      (CONTROLS[tag] || (ICONS_IF_EMPTY[tag] && !first(element))) && attribute(element, 'class');
    if (!classes) return '';
    const around = parent(element);
    const key = `${around && attribute(around, 'class')}>${classes}`;
    return (this.byClasses[key] ??= drawnIn(element));
  }
}
