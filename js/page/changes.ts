// Notes what appears, changes and goes after a step. It keeps no element alive.
import type { PageChanges } from '../generated/messages.js';
import { isVisible } from './collector.js';
import { dom, ELEMENT_NODE, TEXT_NODE } from './collector/dom.js';
import { TEXTLESS } from './collector/name.js';
import { collapse, scrub } from './collector/text.js';

/** A release that relabels one control relabels others too, so a control counts without its caption. */
const CONTROL =
  'a,button,summary,option,label,[role=button],[role=link],[role=tab],[role^=menuitem],[role=option]';
const STATES = [
  'aria-expanded',
  'aria-pressed',
  'aria-checked',
  'aria-selected',
  'aria-current',
  'aria-sort',
];
const LOOKS = ['class', 'style', 'hidden', 'open', 'disabled', 'aria-hidden', 'data-state'];
const LIVE_REGION = '[role=alert],[role=status],[aria-live]:not([aria-live=off])';
const MAX_NOTES = 300;
const MAX_TEXTS_OF_A_NODE = 8;
const MAX_VISITS = 200;

interface Note {
  kind: 'added' | 'removed' | 'restyled';
  text: string;
  owner: WeakRef<Element>;
  /** Whether it is in a live region that does not hold the control. */
  isAnnounced?: boolean;
}

export class Changes {
  private readonly notes: Note[] = [];
  private readonly control: WeakRef<Element>;
  private readonly aroundControl = new WeakSet<Element>();
  private readonly observer = new MutationObserver((records) => this.read(records));

  constructor(
    control: Element,
    private readonly privateSelector: string,
  ) {
    this.control = new WeakRef(control);
    for (let up: Element | null = control; up; up = dom().parent(up)) this.aroundControl.add(up);
    const attributeFilter = STATES.concat(LOOKS);
    const options = { subtree: true, childList: true, characterData: true, attributeFilter };
    // The observer does not see into shadow roots.
    for (let node: Element | undefined = control; node; node = (dom().root(node) as ShadowRoot).host)
      this.observer.observe(dom().root(node), { ...options, characterDataOldValue: true });
  }

  stop(): void {
    this.observer.disconnect();
  }

  report(): PageChanges {
    this.read(this.observer.takeRecords());
    const texts = (kind: Note['kind'], shows?: boolean) =>
      this.notes
        .filter((note) => note.kind === kind)
        .filter(({ owner }) => shows === undefined || shows === isShown(owner.deref()))
        .map(({ text }) => text);
    const [added, removed] = [texts('added'), texts('removed')];
    // A text that was only drawn again, or was replaced in its turn, has not come to stay.
    const balance = (text: string) =>
      added.filter((it) => it === text).length - removed.filter((it) => it === text).length;
    const control = this.control.deref() as HTMLInputElement | undefined;
    const went = removed.filter((text) => balance(text) < 0).concat(texts('restyled', false));
    const hasFaded = (text: string) =>
      this.notes.every((note) => note.text !== text || note.kind === 'added' || note.isAnnounced);
    return {
      appeared: texts('added', true).filter((text) => balance(text) > 0),
      passed: added,
      changed: texts('restyled', true).concat(control?.checked ? 'the control is checked' : []),
      went: went.filter((text) => !hasFaded(text)),
      faded: went.filter(hasFaded),
    };
  }

  private read(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes, attributeName, oldValue } of records) {
      if (this.notes.length >= MAX_NOTES) return this.stop();
      const parent = dom().type(target) === ELEMENT_NODE ? (target as Element) : dom().parent(target);
      if (type === 'attributes') this.noteAttribute(target as Element, attributeName!);
      if (type === 'characterData' && parent) {
        this.note('removed', oldValue ?? '', parent, parent);
        this.noteTexts('added', target, parent);
      }
      removedNodes.forEach((node) => this.noteTexts('removed', node, parent));
      addedNodes.forEach((node) => this.noteTexts('added', node, parent));
    }
  }

  private noteAttribute(element: Element, name: string): void {
    const control = this.control.deref();
    if (STATES.includes(name)) {
      const text = `${element === control ? 'the' : 'another'} control has ${name}=${dom().attribute(element, name)}`;
      this.notes.push({ kind: 'restyled', text, owner: new WeakRef(element) });
      return;
    }
    // Focus and hover restyle the control and what is around it, whether or not it works.
    const isAtControl = control && (element.contains(control) || control.contains(element));
    if (!isAtControl || !isVisible(element) || name === 'open') this.noteTexts('restyled', element, element);
  }

  private noteTexts(kind: Note['kind'], root: Node, parent: Element | null): void {
    const [end, { first, next, tag, type }] = [this.notes.length + MAX_TEXTS_OF_A_NODE, dom()];
    let visits = 0;
    const visit = (node: Node, owner: Element | null) => {
      if (type(node) === TEXT_NODE && owner) this.note(kind, (node as Text).data, owner, parent);
      if (type(node) !== ELEMENT_NODE || TEXTLESS[tag(node as Element)]) return;
      for (let child = first(node); child; child = next(child))
        if (visits++ < MAX_VISITS && this.notes.length < end) visit(child, node as Element);
        else return;
    };
    visit(root, parent);
  }

  /** `parent` is where the change was made. A removed `owner` is no longer in it. */
  private note(kind: Note['kind'], raw: string, owner: Element, parent: Element | null): void {
    const text = scrub(collapse(raw.slice(0, 1000)));
    if (!text || TEXTLESS[dom().tag(owner)]) return;
    const isPrivate =
      this.privateSelector && (!owner.isConnected || dom().closest(owner, this.privateSelector));
    const said = dom().closest(owner, CONTROL) ? 'a control' : isPrivate ? 'a private text' : text;
    const region = dom().closest(owner, LIVE_REGION) ?? (parent && dom().closest(parent, LIVE_REGION));
    const isAnnounced = !!region && !this.aroundControl.has(region);
    this.notes.push({ kind, text: said, owner: new WeakRef(owner), isAnnounced });
  }
}

function isShown(element: Element | undefined): boolean {
  return !!element?.isConnected && isVisible(element);
}
