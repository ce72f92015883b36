// DOM access that a page cannot disturb. A form with an input named `id` or `children` hides those
// properties, and old scripts redefine globals such as `Node` and `Map`, so we use neither.

export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;

/** The getter or method that `sample`'s prototypes define, as a plain function. */
function inherited<Args extends unknown[], Result>(sample: object, key: string): (...args: Args) => Result {
  for (let owner = Object.getPrototypeOf(sample); owner; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property) return Function.prototype.call.bind(property.get ?? property.value) as never;
  }
  return (() => undefined) as never;
}

function bindAccessors(document: Document) {
  const create = inherited<[Document, string, string], Element>(document, 'createElementNS');
  const element = create(document, 'http://www.w3.org/1999/xhtml', 'div');
  return {
    view: inherited<[Document], Window | null>(document, 'defaultView'),
    rootElement: inherited<[Document], Element | null>(document, 'documentElement'),
    title: inherited<[Document], string>(document, 'title'),
    focused: inherited<[Document], Element | null>(document, 'activeElement'),
    type: inherited<[Node], number>(element, 'nodeType'),
    owner: inherited<[Node], Document>(element, 'ownerDocument'),
    first: inherited<[Node], Node | null>(element, 'firstChild'),
    next: inherited<[Node], Node | null>(element, 'nextSibling'),
    parent: inherited<[Node], Element | null>(element, 'parentElement'),
    root: inherited<[Node], Document | ShadowRoot>(element, 'getRootNode'),
    tag: inherited<[Element], string>(element, 'localName'),
    shadow: inherited<[Element], ShadowRoot | null>(element, 'shadowRoot'),
    attribute: inherited<[Element, string], string | null>(element, 'getAttribute'),
    attributeNames: inherited<[Element], string[]>(element, 'getAttributeNames'),
    box: inherited<[Element], DOMRect>(element, 'getBoundingClientRect'),
    rendered: inherited<[Element, object], boolean | undefined>(element, 'checkVisibility'),
    matches: inherited<[Element, string], boolean>(element, 'matches'),
    closest: inherited<[Element, string], Element | null>(element, 'closest'),
    find: inherited<[Element, string], Element | null>(element, 'querySelector'),
    byTag: inherited<[Element, string], HTMLCollection>(element, 'getElementsByTagName'),
    byIdInDocument: inherited<[Document, string], Element | null>(document, 'getElementById'),
    allInDocument: inherited<[Document, string], NodeListOf<Element>>(document, 'querySelectorAll'),
  };
}

let accessors: ReturnType<typeof bindAccessors> | undefined;

/** The accessors, bound on first use. */
export function dom(): ReturnType<typeof bindAccessors> {
  return (accessors ??= bindAccessors(document));
}

const isDocument = (root: Node): root is Document => dom().type(root) === 9;

/** The element with this id in the same document or shadow root as `element`. */
export function byId(element: Element, id: string): Element | null {
  const root = dom().root(element);
  return isDocument(root) ? dom().byIdInDocument(root, id) : (root.getElementById?.(id) ?? null);
}

export function allIn(root: Document | ShadowRoot, selector: string): NodeListOf<Element> {
  return isDocument(root) ? dom().allInDocument(root, selector) : root.querySelectorAll(selector);
}

export function styleOf(element: Element, pseudo?: string): CSSStyleDeclaration {
  return getComputedStyle(element, pseudo);
}

/** A look-up table without inherited keys, so that a tag or role named `constructor` is not in it. */
export function table<Value>(entries: Record<string, Value> = {}): Record<string, Value | undefined> {
  return Object.assign(Object.create(null), entries);
}

/** A set of the given space-separated words. */
export function wordSet(words: string): Record<string, true | undefined> {
  const set = table<true>();
  for (const word of words.split(/\s+/)) set[word] = true;
  return set;
}
