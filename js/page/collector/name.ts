// Accessible names and labels, as Playwright's getByRole and getByLabel see them. Two differences are
// deliberate: a field's value is never part of a name, and CSS-generated text, which would take most of a
// snapshot's time, is left out of rows and cells and not looked for where many like elements had none.
import { allIn, byId, dom, ELEMENT_NODE, styleOf, table, TEXT_NODE, wordSet } from './dom.js';
import { collapse, MAX_TEXT } from './text.js';

const FROM_CONTENT = wordSet(`button cell checkbox columnheader gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem`);
const TABULAR = wordSet('row cell gridcell');
const NEVER_NAMED = wordSet(`caption code definition deletion emphasis generic insertion mark paragraph
  presentation strong subscript superscript term time`);
const LABELABLE = wordSet('button input meter output progress select textarea');
const CAPTIONS = table({ fieldset: 'legend', figure: 'figcaption', table: 'caption', svg: 'title' });
const BUTTON_DEFAULTS = table({ submit: 'Submit', reset: 'Reset', button: '' });

/** Elements whose text is code or a typed value. */
export const TEXTLESS = wordSet('script style noscript template textarea');

/** The most nodes read for one name, which keeps a snapshot's time linear however names nest. */
const MAX_VISITS = 300;
/** After this many elements of one tag and class without generated text, the rest are taken to have none. */
const PLAIN_SAMPLES = 20;

function generatedText(element: Element, pseudo: string): string {
  const style = styleOf(element, pseudo);
  const content = style.content;
  if (content === 'none' || content === 'normal' || style.display === 'none') return '';
  const alternative = /\/ ("(?:[^"\\]|\\.)*")$/.exec(content)?.[1];
  const strings = (alternative ?? content.replace(/url\(".*"\)/, '')).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const text = strings.map((quoted) => quoted.slice(1, -1).replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1'));
  return style.display === 'inline' ? text.join('') : ` ${text.join('')} `;
}

/** Computes names. One instance serves one unchanging state of the page. */
export class Namer {
  /** `input.labels` searches the whole document on each call, so labels are indexed once for each root. */
  private indexed: { root: Node; labels: Record<string, Element[] | undefined> }[] = [];
  private subject: Element | undefined;
  private visitsLeft = 0;
  private withGeneratedText = true;
  private readonly plainCounts = table<number>();

  /** The accessible name. */
  name(element: Element, tag: string, role: string): string {
    if (NEVER_NAMED[role]) return '';
    this.start(element, !TABULAR[role]);
    return collapse(
      this.referenced(element) ||
        this.declared(element, tag) ||
        (FROM_CONTENT[role] || tag === 'summary' ? this.content(element, false).trim() : '') ||
        this.hint(element, tag),
    );
  }

  /** The name of a `td` without attributes, which only its content can give. Large pages are mostly those. */
  cellName(cell: Element): string {
    this.start(cell, false);
    return collapse(this.content(cell, false).trim());
  }

  /** The text of what labels the element: `aria-labelledby`, `aria-label` or its first `<label>`. */
  label(element: Element, tag: string): string {
    this.start(element, false);
    const declared = this.referenced(element) || dom().attribute(element, 'aria-label')?.trim();
    const label = declared ? undefined : this.labels(element, tag)[0];
    return collapse(declared || (label ? this.content(label, true) : ''));
  }

  private start(element: Element, withGeneratedText: boolean): void {
    this.subject = element;
    this.visitsLeft = MAX_VISITS;
    this.withGeneratedText = withGeneratedText;
  }

  private labels(element: Element, tag: string): Element[] {
    if (!LABELABLE[tag]) return [];
    const { attribute, closest, root } = dom();
    const id = attribute(element, 'id');
    const named = id ? this.labelsIn(root(element))[id] : undefined;
    const pointing = named && byId(element, id!) === element ? named : [];
    const around = closest(element, 'label:not([for])') as HTMLLabelElement | null;
    return around?.control === element ? [around as Element].concat(pointing) : pointing;
  }

  private labelsIn(root: Document | ShadowRoot): Record<string, Element[] | undefined> {
    // Roots come in tree order, so the one wanted is among the first (the document) or the latest.
    for (const entry of this.indexed) if (entry.root === root) return entry.labels;
    const labels = table<Element[]>();
    const found = allIn(root, 'label[for]');
    for (let i = 0; i < found.length; i++)
      (labels[dom().attribute(found[i]!, 'for')!] ??= []).push(found[i]!);
    if (this.indexed.length > 16) this.indexed.splice(4, 8);
    this.indexed.push({ root, labels });
    return labels;
  }

  private referenced(element: Element): string {
    const ids = dom().attribute(element, 'aria-labelledby');
    let text = '';
    if (!ids) return text;
    for (const id of ids.split(/\s+/, 20)) {
      const target = byId(element, id);
      if (!target) continue;
      const isHidden = dom().rendered(target, { visibilityProperty: true }) === false;
      text += ` ${this.declared(target, dom().tag(target)) || this.content(target, isHidden)}`;
    }
    return text.trim();
  }

  /** The name that markup gives the element itself, as opposed to its content. */
  private declared(element: Element, tag: string): string {
    const { attribute, find, rendered } = dom();
    const ariaLabel = attribute(element, 'aria-label')?.trim();
    if (ariaLabel) return ariaLabel;
    if (tag === 'img' || tag === 'area') return attribute(element, 'alt') ?? '';
    const type = tag === 'input' ? (element as HTMLInputElement).type : '';
    if (BUTTON_DEFAULTS[type] !== undefined) return attribute(element, 'value') || BUTTON_DEFAULTS[type];
    const caption = CAPTIONS[tag] && find(element, `:scope > ${CAPTIONS[tag]}`);
    if (caption) return this.content(caption, tag === 'svg');
    let text = '';
    if (element === this.subject)
      for (const label of this.labels(element, tag))
        text += ` ${attribute(label, 'aria-label') || this.content(label, rendered(label, {}) === false)}`;
    if (type === 'image') return text.trim() || attribute(element, 'alt') || '';
    return text.trim() || (type === 'file' ? 'Choose File' : '');
  }

  private hint(element: Element, tag: string): string {
    const takesText = tag === 'input' || tag === 'textarea';
    return dom().attribute(element, 'title') || (takesText && dom().attribute(element, 'placeholder')) || '';
  }

  private content(element: Element, withHidden: boolean): string {
    const { first, next, shadow, tag } = dom();
    let text = '';
    const assigned = tag(element) === 'slot' ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    if (assigned?.length) for (const node of assigned) text += this.part(node, withHidden);
    else
      for (let node = first(shadow(element) ?? element); node && this.visitsLeft > 0; node = next(node))
        text += this.part(node, withHidden);
    return this.withGeneratedText ? this.decorated(element, text) : text;
  }

  private decorated(element: Element, text: string): string {
    const kind = `${dom().tag(element)}.${dom().attribute(element, 'class')}`;
    const plain = this.plainCounts[kind] ?? 0;
    // A control without text of its own may have nothing else to go by.
    if (plain >= PLAIN_SAMPLES && text !== '') return text;
    const whole = generatedText(element, '::before') + text + generatedText(element, '::after');
    this.plainCounts[kind] = whole === text ? plain + 1 : -Infinity;
    return whole;
  }

  private part(node: Node, withHidden: boolean): string {
    if (this.visitsLeft-- <= 0) return '';
    const type = dom().type(node);
    if (type === TEXT_NODE) return (node as Text).data.slice(0, 4 * MAX_TEXT);
    if (type !== ELEMENT_NODE) return '';
    const element = node as Element;
    const tag = dom().tag(element);
    if (element === this.subject || TEXTLESS[tag] || tag === 'select' || tag === 'br') return ' ';
    const style = styleOf(element);
    const display = style.display;
    if (!withHidden) {
      if (display === 'none' || dom().attribute(element, 'aria-hidden') === 'true') return '';
      if (style.visibility !== 'visible') return '';
    }
    let text = this.referenced(element) || this.declared(element, tag) || this.content(element, withHidden);
    if (text.trim() === '') text = dom().attribute(element, 'title') || text;
    return display === 'inline' ? text : ` ${text} `;
  }
}
