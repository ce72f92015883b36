// What a page needs to know before it watches a test's raw look-ups.
import { isReplay, plan } from '../flow/replay-plan.js';
import type { TestScope } from '../flow/scope.js';
import type { KnownEntry, ScopeOptions } from '../generated/messages.js';
import type { Known, WatchRequest } from '../page/watcher/messages.js';
import { literally, MASK, unmasked } from '../patterns.js';

/** A selector alone is its own key. */
const KEY_IN_ELEMENT = /^locator\(':scope'\)\.locator\('((?:[^'\\]|\\.)*)'\)$/;
const STRING = /(['"`])((?:(?!\1)[^\\\n]|\\.){1,500})\1/g;

const unescaped = (text: string) => text.replace(/\\(.)/g, '$1');

/** A regular expression for the addresses that have this page key. */
function addressPattern(page: string): string {
  if (!page.startsWith('/')) return `^${literally(page)}`;
  const segments = (text: string) =>
    text
      .replace(/\/$/, '')
      .split(new RegExp(`:id|${MASK.source}`))
      .map(literally)
      .join('[^/]+');
  const [path = '', route] = page.split('#');
  const fragment = route ? `#!?${segments(route)}/?([?;&].*)?` : '(#(?!!?/.).*)?';
  return `^[^/]*//[^/]*${segments(path)}/?([?;][^#]*)?${fragment}$`;
}

export function knownOf(entries: KnownEntry[]): Known[] {
  return entries.map(({ key: { locator = '', page }, digests }) => {
    const inElement = KEY_IN_ELEMENT.exec(locator)?.[1];
    const selector = unmasked(inElement === undefined ? locator : unescaped(inElement));
    return { selector, address: addressPattern(page), digests };
  });
}

/** The strings in a piece of code, near enough: one that is missed here is only watched less closely. */
export function stringsIn(code: string): string[] {
  return [...new Set(Array.from(code.matchAll(STRING), (match) => unescaped(match[2]!)))];
}

function steered(): string[] {
  if (!isReplay()) return [];
  return plan().swaps.flatMap(({ old }) => (old.kind === 'selector' ? [unmasked(old.selector)] : []));
}

/** The part of a request that is the same for all tests under these options. */
export function settingsOf(options: ScopeOptions): Pick<WatchRequest, 'options' | 'reports' | 'steered'> {
  const { mode, testIdAttributes, redactSelectors } = options;
  const reports = mode === 'off' ? 'none' : mode === 'frozen' ? 'known' : 'all';
  return { options: { testIdAttributes, redactSelectors }, reports, steered: steered() };
}

export function requestFor(scope: TestScope, code: string): WatchRequest {
  const title = scope.host.sharedTitle?.() ?? scope.options.test.title;
  return {
    ...settingsOf(scope.options),
    scope: scope.name,
    held: scope.held?.name,
    known: knownOf(scope.native.knownEntries(title)),
    written: stringsIn(code),
  };
}
