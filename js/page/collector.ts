// Walks one document, with its open shadow roots, into the string that `Snapshot::parse` reads.
// It runs in the page, changes nothing there, and decides nothing.
import { keptAttribute } from './collector/attributes.js';
import { Columns, END_RUN, NAME, NODE_WIDTH } from './collector/columns.js';
import { dom, ELEMENT_NODE, styleOf, table, TEXT_NODE, wordSet } from './collector/dom.js';
import type { Earlier, PlaceOf } from './collector/earlier.js';
import { GLYPH_ATTRIBUTE, Glyphs } from './collector/glyph.js';
import { Namer, TEXTLESS } from './collector/name.js';
import { pageFacts, type Platform } from './collector/page-facts.js';
import { roleOf } from './collector/role.js';
import * as state from './collector/state.js';
import { collapse, MAX_TEXT } from './collector/text.js';
import { datagrok } from './datagrok.js';

export type { Platform } from './collector/page-facts.js';
export { isVisible } from './collector/state.js';

export interface CollectOptions {
  testIdAttributes: string[];
  redactSelectors: string[];
}

export const MAX_ELEMENTS = 250_000;
export const MAX_DEPTH = 1_000;
const MAX_ATTRIBUTES = 64;

/** Set, on the way down only, below an element that is not displayed. */
const UNDISPLAYED = 1 << 20;
const CELLS = wordSet('td th');
const ROLE_FROM_ANCESTORS = wordSet('td tr li');
const INHERITED = state.PRIVATE | state.ARIA_HIDDEN | UNDISPLAYED;

function validSelector(selectors: string[], sample: Element): string {
  for (const selector of selectors) {
    try {
      dom().matches(sample, selector);
    } catch {
      throw new Error(`\`redact\` holds ${selector}, which is not a CSS selector; correct it in the config`);
    }
  }
  return selectors.join(',');
}

/** Where the elements are in the whole snapshot. It keeps no element alive. */
class Places {
  count = 0;
  private readonly own = new WeakMap<Element, number>();

  constructor(private readonly earlier: PlaceOf | undefined) {}

  /** Adds an element that was read, or the root of a copied subtree of this size. */
  add(element: Element, size = 1): void {
    this.own.set(element, this.count);
    this.count += size;
  }

  readonly of: PlaceOf = (element) => {
    const then = this.earlier?.(element);
    if (then === undefined || this.own.has(element)) return this.own.get(element);
    let root: Element | null = element;
    while (root && !this.own.has(root)) root = dom().parent(root);
    return root ? this.own.get(root)! + then - this.earlier!(root)! : undefined;
  };
}

class Walk {
  readonly places: Places;
  readonly shadowRoots: ShadowRoot[] = [];
  readonly columns = new Columns();
  private readonly namer = new Namer();
  private readonly glyphs = new Glyphs();
  private readonly latestRoles = table<{ parent: number; role: string }>();
  private spaceIsDue = false;

  constructor(
    private readonly privateSelector: string,
    private readonly focused: Element | null,
    private readonly scroll: { x: number; y: number },
    private earlier: Earlier | undefined,
  ) {
    this.places = new Places(earlier?.placeOf);
  }

  /** Adds an element and its descendants. Gives its share of the name of a table row around it. */
  element(element: Element, parent: number, depth: number, given: number): string {
    const { earlier } = this;
    if (earlier?.isRestyled(element)) this.earlier = undefined;
    const share = this.copy(element, parent) ? '' : this.read(element, parent, depth, given);
    this.earlier = earlier;
    return share;
  }

  /** Leaves a placeholder for a subtree of the earlier snapshot, if it has not changed and has the same size. */
  private copy(element: Element, parent: number): boolean {
    const place = this.earlier?.placeIfUntouched(element);
    // A row's name is made of its cells' shares.
    if (place === undefined || CELLS[dom().tag(element)]) return false;
    const { boxes, sizes, spaces } = this.earlier!.columns;
    if (sizes[place] === 1 || spaces[2 * place] !== this.spaceIsDue) return false;
    const { x, y, width, height } = dom().box(element);
    const isAsLarge =
      ((width + 0.99) | 0) === boxes[4 * place + 2] && ((height + 0.99) | 0) === boxes[4 * place + 3];
    // The counts differ where there is a shadow root, whose changes are not followed.
    if (!isAsLarge || width * height === 0 || dom().byTag(element, '*').length !== sizes[place]! - 1)
      return false;
    const { columns, scroll } = this;
    this.spaceIsDue = spaces[2 * place + 1]!;
    this.places.add(element, sizes[place]);
    columns.copies.push(columns.sizes.push(1) - 1, place);
    columns.spaces.push(false, false);
    columns.nodes.push(parent, 0, 0, 0, 0, 0, 0, columns.runs.length / 3, columns.runs.length / 3);
    columns.boxes.push((x + scroll.x) | 0, (y + scroll.y) | 0, boxes[4 * place + 2]!, boxes[4 * place + 3]!);
    return true;
  }

  private read(element: Element, parent: number, depth: number, given: number): string {
    const { symbols, strings, nodes, attributes, runs, sizes, spaces } = this.columns;
    const index = sizes.push(1) - 1;
    this.places.add(element);
    if (this.places.count > MAX_ELEMENTS)
      throw new Error(`the page has over ${MAX_ELEMENTS} elements, too many to heal`);
    if (depth >= MAX_DEPTH)
      throw new Error(`the page nests elements over ${MAX_DEPTH} deep, too deep to heal`);
    const tag = dom().tag(element);
    const names = tag === 'script' ? [] : dom().attributeNames(element);
    const firstAttribute = attributes.length;
    spaces.push(this.spaceIsDue, false);
    let flags = given | state.controlFlags(element, tag) | this.readAttributes(element, tag, names);
    if (this.privateSelector && dom().matches(element, this.privateSelector)) flags |= state.PRIVATE;
    if (element === this.focused) flags |= state.FOCUSED;
    const passedOn = flags & INHERITED;
    flags |= this.readBox(element, flags);
    const glyph = names.length > 0 && !(flags & UNDISPLAYED) && this.glyphs.of(element, tag);
    if (glyph) attributes.push(symbols.add(GLYPH_ATTRIBUTE), strings.add(glyph));

    const role = this.role(element, tag, names, parent);
    const isBare = names.length === 0 && !(flags & state.EDITABLE);
    const label = isBare ? '' : this.namer.label(element, tag);
    // Reading a row's cells a second time would double the cost of a table.
    const isNamedByCells = tag === 'tr' && role === 'row' && !label;
    const isUnnamed = isNamedByCells || (isBare && !role && tag !== 'summary');
    const isBareCell = isBare && tag === 'td' && role === 'cell';
    const { namer } = this;
    const name = isUnnamed ? '' : isBareCell ? namer.cellName(element) : namer.name(element, tag, role);
    const attributeCount = (attributes.length - firstAttribute) / 2;
    nodes.push(parent, symbols.add(tag), symbols.add(role), strings.add(name), strings.add(label));
    nodes.push(flags & ~UNDISPLAYED, attributeCount, runs.length / 3, 0);

    const inherited = passedOn | (flags & UNDISPLAYED);
    const shadow = dom().shadow(element);
    if (shadow) {
      this.shadowRoots.push(shadow);
      this.children(shadow, index, depth, inherited | state.SHADOW_CHILD);
    }
    const cells = TEXTLESS[tag] ? '' : this.children(element, index, depth, inherited);
    if (isNamedByCells) nodes[index * NODE_WIDTH + NAME] = strings.add(cells.trim());
    nodes[index * NODE_WIDTH + END_RUN] = runs.length / 3;
    sizes[index] = sizes.length - index;
    spaces[2 * index + 1] = this.spaceIsDue;
    return name && CELLS[tag] && !(flags & state.ARIA_HIDDEN) ? ` ${name}` : '';
  }

  /** Without a `role` attribute, a cell's, a row's or an item's role depends on its ancestors alone. */
  private role(element: Element, tag: string, names: string[], parent: number): string {
    if (!ROLE_FROM_ANCESTORS[tag] || names.indexOf('role') >= 0) return roleOf(element, tag);
    const latest = this.latestRoles[tag];
    if (latest?.parent === parent) return latest.role;
    return (this.latestRoles[tag] = { parent, role: roleOf(element, tag) }).role;
  }

  private readAttributes(element: Element, tag: string, names: string[]): number {
    let flags = 0;
    for (let i = 0; i < names.length && i < MAX_ATTRIBUTES; i++) {
      const name = names[i]!;
      const value = keptAttribute(element, tag, name);
      if (value === null) continue;
      this.columns.attributes.push(this.columns.symbols.add(name), this.columns.strings.add(value));
      flags |= state.attributeFlag(name, value);
    }
    return flags;
  }

  private readBox(element: Element, flags: number): number {
    const box = flags & UNDISPLAYED ? undefined : dom().box(element);
    const width = box ? box.width : 0;
    const height = box ? box.height : 0;
    if (box && width > 0 && height > 0) {
      const { x, y } = this.scroll;
      this.columns.boxes.push((box.x + x) | 0, (box.y + y) | 0, (width + 0.99) | 0, (height + 0.99) | 0);
      return state.isPainted(element) ? state.VISIBLE : state.ARIA_HIDDEN;
    }
    this.columns.boxes.push(0, 0, 0, 0);
    const style = box && styleOf(element);
    if (!style || style.display === 'none') return UNDISPLAYED | state.ARIA_HIDDEN;
    if (style.display === 'contents' && state.isVisible(element)) return state.VISIBLE;
    return style.visibility === 'visible' ? 0 : state.ARIA_HIDDEN;
  }

  /** Adjacent text nodes become one run, so that a value which a template split can still be masked. */
  private children(container: Node, owner: number, depth: number, flags: number): string {
    const { first, next, type } = dom();
    let text = '';
    let cells = '';
    for (let node = first(container); node; node = next(node)) {
      const nodeType = type(node);
      if (nodeType === TEXT_NODE) text += (node as Text).data;
      if (nodeType !== ELEMENT_NODE) continue;
      this.run(owner, text);
      text = '';
      cells += this.element(node as Element, owner, depth + 1, flags);
    }
    this.run(owner, text);
    return cells;
  }

  private run(owner: number, raw: string): void {
    if (raw === '') return;
    const text = collapse(raw.length > 4 * MAX_TEXT ? raw.trim().slice(0, 20 * MAX_TEXT) : raw);
    if (text)
      this.columns.runs.push(
        owner,
        this.columns.strings.add(text),
        this.spaceIsDue || /^\s/.test(raw) ? 1 : 0,
      );
    this.spaceIsDue = raw[raw.length - 1]!.trim() === '';
  }

  /** Root, type and title of each widget. */
  widgets(platform: Platform | undefined): number[] {
    const rows: number[] = [];
    for (const { root, type, title } of platform?.widgets ?? []) {
      const index = this.places.of(root) ?? -1;
      if (index >= 0) rows.push(index, this.columns.symbols.add(type), this.columns.strings.add(title ?? ''));
    }
    return rows;
  }
}

export interface Collected {
  text: string;
  /** Gives the number of the `NodeId` by which Rust knows an element. */
  placeOf: PlaceOf;
  columns: Columns;
  /** Whether the text leaves out parts of the earlier snapshot, and so must follow that one's text. */
  isPatch: boolean;
}

/** Takes a snapshot, without what has not changed since `earlier`. Throws past the limits. */
export function collect(document: Document, options: CollectOptions, earlier?: Earlier): Collected {
  const root = dom().rootElement(document);
  if (!root) throw new Error('the page has no elements yet');
  const view = dom().view(document);
  const platform = datagrok(view);
  const scroll = { x: view?.scrollX ?? 0, y: view?.scrollY ?? 0 };
  const walk = new Walk(
    validSelector(options.redactSelectors, root),
    dom().focused(document),
    scroll,
    earlier,
  );
  walk.element(root, -1, 0, 0);
  const widgets = walk.widgets(platform);
  const { columns, places, shadowRoots } = walk;
  const isPatch = columns.copies.length > 0;
  const styled = isPatch ? [] : [document, ...shadowRoots];
  const text =
    `{"version":1,"page":${pageFacts(document, styled, options.testIdAttributes, platform)},` +
    `${columns.toJson()},"widgets":[${widgets.join(',')}]}`;
  return { text, placeOf: places.of, columns, isPatch };
}
