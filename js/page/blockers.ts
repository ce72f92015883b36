// Finds what stands between an action and its element, and presses its close button when told to.
import type { Blocker, SelectorOption } from '../generated/messages.js';
import { isVisible } from './collector.js';

export interface Point {
  x: number;
  y: number;
}

export interface Approach {
  /** For a frame: where the action aims inside it. Otherwise it aims at the element's middle. */
  inner?: Point;
  /** Whether the action uses the pointer. If not, only inertness blocks it. */
  pointer: boolean;
  scroll: boolean;
}

export interface Wording {
  testIdAttributes: string[];
  redactSelectors: string[];
}

const DIALOG = 'dialog[open], [role~=dialog], [role~=alertdialog], [aria-modal=true]';
const BUTTON = 'button, [role=button], input[type=button], a';
const MAX_TEXT = 600;
const MAX_BUTTONS = 12;

const parentOf = (node: Element): Element | null =>
  node.assignedSlot ?? node.parentElement ?? (node.getRootNode() as ShadowRoot).host ?? null;
const lineOf = (node: Element | null): Element[] => (node ? [node, ...lineOf(parentOf(node))] : []);
const holds = (outer: Element, inner: Element | null) => lineOf(inner).includes(outer);
const shown = (root: ParentNode, selector: string) =>
  Array.from(root.querySelectorAll(selector)).filter(isVisible);
const textOf = (node: Element) => ((node as HTMLElement).innerText ?? '').replace(/\s+/g, ' ').trim();
const captionOf = (node: Element) =>
  node.getAttribute('aria-label') || textOf(node) || node.getAttribute('value') || '';
const cut = (text: string, length: number) =>
  Array.from(text.slice(0, 2 * length))
    .slice(0, length)
    .join('');

function middleOf(element: Element): Point {
  const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function topmostAt({ x, y }: Point, root: DocumentOrShadowRoot = document): Element | null {
  const hit = root.elementFromPoint(x, y);
  return (hit?.shadowRoot && hit.shadowRoot !== root && topmostAt({ x, y }, hit.shadowRoot)) || hit;
}

const isOnTop = (element: Element) => holds(element, topmostAt(middleOf(element)));

/** The empty layer that dims the page behind a dialog, often as its sibling. */
function isBackdrop(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= 0.9 * innerWidth && height >= 0.9 * innerHeight && textOf(element) === '';
}

function selectorsFor(element: Element, { testIdAttributes }: Wording): SelectorOption[] {
  const byAttribute = (name: string) => {
    const value = element.getAttribute(name);
    return value ? [{ value, selector: `[${name}=${JSON.stringify(value)}]` }] : [];
  };
  const byToken = (sign: string) => (value: string) =>
    value ? [{ value, selector: sign + CSS.escape(value) }] : [];
  return [
    ...testIdAttributes.flatMap(byAttribute),
    ...byToken('#')(element.id),
    ...byAttribute('aria-label'),
    ...Array.from(element.classList).flatMap(byToken('.')),
    ...byAttribute('role'),
    { value: '', selector: element.localName },
  ];
}

/** Options that, among `root`'s elements, find only this one. */
function uniqueSelectors(element: Element, root: ParentNode, wording: Wording): SelectorOption[] {
  const options = selectorsFor(element, wording).filter(({ selector }) => !selector.includes('\\n'));
  return options.filter(({ selector }) => shown(root, selector).length <= 1);
}

type Parts = 'target' | 'cover' | 'overlay' | 'closer';

/** Its methods are called in their order here, each with the matches of another selector. */
export class Blockers {
  /** What a look has found. Once the look is over, nothing of it may keep a removed element alive. */
  private found: { [Part in Parts]?: WeakRef<Element> } = {};

  private get parts(): { [Part in Parts]?: Element } {
    const { target, cover, overlay, closer } = this.found;
    return {
      target: target?.deref(),
      cover: cover?.deref(),
      overlay: overlay?.deref(),
      closer: closer?.deref(),
    };
  }

  private keep(part: Parts, element: Element | undefined): boolean {
    return !!(this.found[part] = element && new WeakRef(element));
  }

  /** Whether something covers the first match, and where the action aims. */
  approach(
    [target]: Element[],
    { inner, pointer, scroll }: Approach,
  ): { point: Point; blocked: boolean } | null {
    this.found = {};
    if (!target || !isVisible(target)) return null;
    if (scroll && !inner && !topmostAt(middleOf(target)))
      target.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    const { x, y } = target.getBoundingClientRect();
    const point = inner
      ? { x: x + target.clientLeft + inner.x, y: y + target.clientTop + inner.y }
      : middleOf(target);
    const modal = shown(document, 'dialog:modal').pop();
    const isInert = (modal && !holds(modal, target)) || lineOf(target).some((it) => it.hasAttribute('inert'));
    const hit = isInert
      ? (shown(document, DIALOG).filter(isOnTop).pop() ?? topmostAt(point))
      : pointer && topmostAt(point);
    const isCovered = !!hit && !holds(target, hit) && !holds(hit, target);
    return { point, blocked: isCovered && this.keep('target', target) && this.keep('cover', hit) };
  }

  /** Whether one of a listed overlay's matches is what covers the target. */
  isListed(overlays: Element[]): boolean {
    const { target, cover } = this.parts;
    if (!target || !cover) return false;
    const blocks = (overlay: Element) =>
      holds(overlay, cover) ||
      (isVisible(overlay) && isOnTop(overlay) && (holds(cover, overlay) || isBackdrop(cover)));
    return this.keep('overlay', overlays.filter((overlay) => !holds(overlay, target)).find(blocks));
  }

  /** Whether one of the matches is a close button that a person could press in that overlay. */
  hasCloser(buttons: Element[]): boolean {
    const works = (button: Element) => isVisible(button) && !button.matches(':disabled');
    const { overlay } = this.parts;
    return this.keep(
      'closer',
      buttons.find((button) => overlay && holds(overlay, button) && works(button)),
    );
  }

  describe(_: Element[], wording: Wording): Blocker | null {
    const { overlay, closer } = this.parts;
    const blocker = overlay ?? this.unlisted();
    if (!blocker) return null;
    const heading = shown(blocker, 'h1, h2, h3, h4, h5, [role=heading]')[0];
    const isPrivate = wording.redactSelectors.some((it) => blocker.closest(it) ?? blocker.querySelector(it));
    const name = blocker.getAttribute('aria-label') || textOf(heading ?? blocker);
    const alerts = shown(blocker, '[role~=alertdialog], [role~=alert]').filter(textOf);
    return {
      kind: blocker.getAttribute('role') ?? blocker.localName,
      name: isPrivate ? '' : cut(name, 60),
      text: cut(`${blocker.getAttribute('aria-label') ?? ''} ${textOf(blocker)}`, MAX_TEXT),
      alerts: alerts.length > 0 || blocker.closest('[role~=alertdialog], [role~=alert]') !== null,
      selectors: uniqueSelectors(blocker, document, wording),
      buttons: (closer ? [closer] : shown(blocker, BUTTON).slice(0, MAX_BUTTONS)).map((button) => ({
        caption: cut(captionOf(button), 60),
        selectors: uniqueSelectors(button, blocker, wording),
      })),
    };
  }

  /** Presses the close button by events, since the mouse belongs to the action that waits. */
  close(): boolean {
    const { closer } = this.parts;
    if (!closer?.isConnected) return false;
    const { x: clientX, y: clientY } = middleOf(closer);
    const options = { bubbles: true, cancelable: true, composed: true, clientX, clientY, detail: 1 };
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
      closer.dispatchEvent(new PointerEvent(type, { ...options, pointerType: 'mouse', isPrimary: true }));
    return true;
  }

  /** Whether the overlay that was closed is still in the way. */
  lingers(): boolean {
    return [this.parts.overlay, this.parts.cover].some(
      (part) => part?.isConnected && isVisible(part) && isOnTop(part),
    );
  }

  /** The dialog or the floating box that the cover belongs to. */
  private unlisted(): Element | undefined {
    const { target, cover } = this.parts;
    if (!target || !cover) return undefined;
    const line = lineOf(cover).filter((part) => !holds(part, target));
    return (
      line.find((part) => part.matches(DIALOG)) ??
      shown(isBackdrop(cover) ? document : cover, DIALOG)
        .filter((it) => isOnTop(it) && !holds(it, target))
        .pop() ??
      line.filter((part) => /fixed|sticky|absolute/.test(getComputedStyle(part).position)).pop() ??
      cover
    );
  }
}
