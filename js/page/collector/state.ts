// An element's state, as the bits that `snapshot::Flags` reads in Rust.
import { dom, ELEMENT_NODE, styleOf, TEXT_NODE, wordSet } from './dom.js';

export const VISIBLE = 1;
export const DISABLED = 2;
export const EDITABLE = 4;
export const SECRET = 8;
export const PRIVATE = 16;
export const SHADOW_CHILD = 32;
export const CHECKED = 64;
export const ARIA_HIDDEN = 128;
export const FOCUSED = 256;

const CAN_BE_DISABLED = wordSet('button input select textarea option optgroup fieldset');
const TAKES_NO_TEXT = wordSet('button submit reset checkbox radio image hidden');
const SECRET_AUTOCOMPLETE = /password|one-time-code/i;
const CSS_VISIBILITY = { visibilityProperty: true, checkVisibilityCSS: true };

/** Whether CSS shows an element that has a box. */
export function isPainted(element: Element): boolean {
  return dom().rendered(element, CSS_VISIBILITY) ?? styleOf(element).visibility === 'visible';
}

/** Visible as Playwright means it: a box with an area, not hidden by CSS. */
export function isVisible(element: Element): boolean {
  const { box, first, next, type } = dom();
  const { width, height } = box(element);
  if (width > 0 && height > 0) return isPainted(element);
  if (styleOf(element).display !== 'contents') return false;
  for (let child = first(element); child; child = next(child)) {
    if (type(child) === ELEMENT_NODE && isVisible(child as Element)) return true;
    if (type(child) === TEXT_NODE && (child as Text).data.trim() !== '') return true;
  }
  return false;
}

/** The bits that only form controls have. */
export function controlFlags(element: Element, tag: string): number {
  if (!CAN_BE_DISABLED[tag]) return 0;
  const field = element as HTMLInputElement;
  let flags = dom().matches(element, ':disabled') ? DISABLED : 0;
  if (tag === 'option') return (element as HTMLOptionElement).selected ? flags | CHECKED : flags;
  if (tag === 'input' && field.checked) flags |= CHECKED;
  if (tag === 'select' || tag === 'textarea' || (tag === 'input' && !TAKES_NO_TEXT[field.type])) {
    if (!field.readOnly) flags |= EDITABLE;
    const autocomplete = dom().attribute(element, 'autocomplete') ?? '';
    if (field.type === 'password' || SECRET_AUTOCOMPLETE.test(autocomplete)) flags |= SECRET;
  }
  return flags;
}

/** The bit that one attribute sets. */
export function attributeFlag(name: string, value: string): number {
  switch (name) {
    case 'aria-hidden':
      return value === 'true' ? ARIA_HIDDEN : 0;
    case 'aria-disabled':
      return value === 'true' ? DISABLED : 0;
    case 'aria-checked':
      return value === 'true' ? CHECKED : 0;
    case 'contenteditable':
      return value === 'false' ? 0 : EDITABLE;
    default:
      return 0;
  }
}
