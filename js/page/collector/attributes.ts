// Which attributes leave the page.
import { dom, wordSet } from './dom.js';
import { digest } from './text.js';

const NEVER = wordSet('style srcdoc srcset nonce integrity content aria-valuenow aria-valuetext');
const SECRET_NAME = /token|secret|passw|csrf|xsrf|session|api-?key|^ng-reflect-/;
const DRAWING = wordSet('d points');
const VALUE_IS_MARKUP = wordSet('button option li data');
const INPUT_VALUE_IS_MARKUP = wordSet('button submit reset checkbox radio image');

/** The value to keep, or `null`. Frameworks copy what a user types into `value`, so most of those go. */
export function keptAttribute(element: Element, tag: string, name: string): string | null {
  if (NEVER[name] || (name.length > 3 && SECRET_NAME.test(name))) return null;
  if (name === 'value' && !VALUE_IS_MARKUP[tag]) {
    if (tag !== 'input' || !INPUT_VALUE_IS_MARKUP[(element as HTMLInputElement).type]) return null;
  }
  const value = dom().attribute(element, name) ?? '';
  const isDrawing = DRAWING[name] || (value.length > 30 && /^data:\w+\//.test(value));
  return isDrawing ? digest(value) : value;
}
