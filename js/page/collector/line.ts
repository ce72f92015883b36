// One element's identity in a line, without a walk over the page.
import type { AgentOptions } from '../messages.js';
import { release } from '../datagrok.js';
import { keptAttribute } from './attributes.js';
import { dom, ELEMENT_NODE, TEXT_NODE } from './dom.js';
import { Namer, TEXTLESS } from './name.js';
import { roleOf } from './role.js';
import { collapse, scrub } from './text.js';

const IDENTIFYING = ['id', 'name', 'type', 'class', 'href', 'placeholder', 'title', 'alt', 'value'];
const RECORD = 'tr,li,article,fieldset,dialog,[role=row],[role=dialog],[role=alertdialog],.d4-dialog';
const CHANGING_CLASS = /\d|^(css|sc|ng|is|has)-|active|selected|focus|hover|open|expanded|collapsed|checked/i;
const CHANGING_WORD = /\d.*\d.*\d|[a-z]\d+[a-z]|^:.*:$/i;
const MAX_VISITS = 60;
const MAX_WORDS = 24;

function steadyWords(text: string, changing: RegExp): string {
  const words = scrub(collapse(text)).split(' ', MAX_WORDS);
  return words.filter((word) => !changing.test(word)).join(' ');
}

function leadingText(element: Element): string {
  const { first, next, tag, type } = dom();
  let visits = 0;
  const read = (parent: Element): string => {
    let text = '';
    if (TEXTLESS[tag(parent)]) return text;
    for (let node = first(parent); node && visits++ < MAX_VISITS; node = next(node)) {
      if (type(node) === TEXT_NODE) text += (node as Text).data.slice(0, 1000);
      else if (type(node) === ELEMENT_NODE) text += ` ${read(node as Element)} `;
    }
    return text;
  };
  return read(element);
}

/** The element's tag, steady attributes, name and text, and the start of its row or dialog. */
export function lineOf(element: Element, options: AgentOptions): string {
  const tag = dom().tag(element);
  const role = roleOf(element, tag);
  const parts = [tag, role];
  for (const name of options.testIdAttributes.concat(IDENTIFYING)) {
    const value = keptAttribute(element, tag, name);
    const steady = value && steadyWords(value, name === 'class' ? CHANGING_CLASS : CHANGING_WORD);
    if (steady) parts.push(`${name}=${steady}`);
  }
  // A recording expires with the platform's version, so each new release must renew it.
  const platform = release(dom().view(dom().owner(element)));
  if (platform) parts.push(platform);
  const parent = dom().parent(element);
  const record = parent && dom().closest(parent, RECORD);
  const texts = [
    new Namer().name(element, tag, role),
    leadingText(element),
    record ? leadingText(record) : '',
  ];
  return parts.concat(texts.map((text) => steadyWords(text, CHANGING_WORD))).join(' | ');
}
