// Facts about the page as a whole.
import { dom } from './dom.js';
import { styledNames } from './styled.js';
import { collapse, quote, scrub } from './text.js';

/** What a platform's own API knows about the page. */
export interface Platform {
  version?: string;
  /** The type of the current view. */
  view?: string;
  /** Viewers, dialogs and other widgets; a dialog has a title. */
  widgets: { root: Element; type: string; title?: string }[];
}

function httpStatus(): number {
  // Fake timers replace `performance` with an object that has no entries, or no such method.
  const entry = performance.getEntriesByType?.('navigation')?.[0] as { responseStatus?: number } | undefined;
  return entry?.responseStatus ?? 0;
}

/** The `page` object of a snapshot, as JSON. It names what the style sheets of `styled` name. */
export function pageFacts(
  document: Document,
  styled: DocumentOrShadowRoot[],
  testIdAttributes: string[],
  platform?: Platform,
): string {
  const root = dom().rootElement(document);
  const view = dom().view(document);
  const text = (value: string | null | undefined) => quote(scrub(collapse(value ?? '')));
  const box = (x = 0, y = 0, width = 0, height = 0) =>
    `{"x":${x | 0},"y":${y | 0},"width":${width | 0},"height":${height | 0}}`;
  return `{${[
    `"title":${text(dom().title(document))}`,
    `"language":${text(root && dom().attribute(root, 'lang'))}`,
    `"status":${httpStatus() | 0}`,
    `"platformVersion":${text(platform?.version)}`,
    `"view":${text(platform?.view)}`,
    `"width":${(root?.scrollWidth ?? 0) | 0}`,
    `"height":${(root?.scrollHeight ?? 0) | 0}`,
    `"viewport":${box(view?.scrollX, view?.scrollY, view?.innerWidth, view?.innerHeight)}`,
    `"testIdAttributes":[${testIdAttributes.map(quote).join(',')}]`,
    `"styled":${styledNames(styled)}`,
  ].join(',')}}`;
}
