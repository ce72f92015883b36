// Between Playwright's calls and the links of a chain, in both directions.
import { types } from 'node:util';
import type { Frame, FrameLocator, Locator } from '@playwright/test';
import { directly } from '../flow/patch.js';
import type { Link, TextMatch } from '../generated/messages.js';

const BY_TEXT = {
  getByText: 'text',
  getByLabel: 'label',
  getByPlaceholder: 'placeholder',
  getByAltText: 'altText',
  getByTitle: 'title',
  getByTestId: 'testId',
} as const;
const METHOD_OF = Object.fromEntries(Object.entries(BY_TEXT).map(([method, kind]) => [kind, method]));

/** An argument that a chain cannot hold. Such a locator is left to Playwright. */
export class Untraceable extends Error {}

type ChainOf = (locator: unknown) => Link[];
type LinksOf = (args: any[], chainOf: ChainOf) => Link[];

function textMatch(text: unknown, exact: unknown = false): TextMatch {
  if (types.isRegExp(text)) return { source: text.source, flags: text.flags };
  if (typeof text !== 'string') throw new Untraceable();
  return { text, exact: !!exact };
}

function selector(text: unknown): Link {
  if (typeof text !== 'string') throw new Untraceable();
  return { kind: 'selector', selector: text };
}

function nth(index: number): Link[] {
  if (index !== (index | 0)) throw new Untraceable();
  return [{ kind: 'nth', index }];
}

function filters(options: any, chainOf: ChainOf): Link[] {
  const { hasText, hasNotText, has, hasNot, visible } = options ?? {};
  const links: (Link | false | undefined)[] = [
    hasText && { kind: 'hasText', text: textMatch(hasText) },
    hasNotText && { kind: 'hasNotText', text: textMatch(hasNotText) },
    has && { kind: 'has', chain: chainOf(has) },
    hasNot && { kind: 'hasNot', chain: chainOf(hasNot) },
    visible !== undefined && { kind: 'visible', visible: !!visible },
  ];
  return links.filter((link) => !!link);
}

function role([name, options]: any[]): Link[] {
  if (typeof name !== 'string') throw new Untraceable();
  const { name: text, exact, ...others } = options ?? {};
  const states = Object.entries(typeof text === 'string' ? others : { ...others, exact })
    .filter(([, value]) => value !== undefined)
    .map(([state, value]) => [state, types.isRegExp(value) ? textMatch(value) : value]);
  const named = text === undefined ? {} : { name: textMatch(text, exact) };
  return [
    { kind: 'role', role: name, ...named, ...(states.length > 0 && { states: Object.fromEntries(states) }) },
  ];
}

/** The links that each locator-making method adds. */
export const LINKS_OF: Record<string, LinksOf> = {
  locator: ([inner, options], chainOf) => [
    ...(typeof inner === 'string' ? [selector(inner)] : chainOf(inner)),
    ...filters(options, chainOf),
  ],
  frameLocator: ([frame]) => [selector(frame), { kind: 'enterFrame' }],
  contentFrame: () => [{ kind: 'enterFrame' }],
  getByRole: role,
  filter: ([options], chainOf) => filters(options, chainOf),
  visible: () => [{ kind: 'visible', visible: true }],
  and: ([other], chainOf) => [{ kind: 'and', chain: chainOf(other) }],
  or: ([other], chainOf) => [{ kind: 'or', chain: chainOf(other) }],
  first: () => nth(0),
  last: () => nth(-1),
  nth: ([index]) => nth(index),
  describe: () => [],
  ...Object.fromEntries(
    Object.entries(BY_TEXT).map(([method, kind]): [string, LinksOf] => [
      method,
      ([text, options]) => [{ kind, text: textMatch(text, kind === 'testId' || options?.exact) }],
    ]),
  ),
};

function argumentOf(text: TextMatch): string | RegExp {
  return 'source' in text ? new RegExp(text.source, text.flags) : text.text;
}

function optionsOf(text: TextMatch | null | undefined): { exact?: boolean } {
  return text && 'exact' in text ? { exact: text.exact } : {};
}

function follow(from: any, link: Link, frame: Frame): Locator | FrameLocator {
  switch (link.kind) {
    case 'selector':
      return from.locator(link.selector);
    case 'role': {
      const states = Object.entries(link.states ?? {}).map(([state, value]) => [
        state,
        typeof value === 'object' && value ? argumentOf(value as TextMatch) : value,
      ]);
      const name = link.name ? argumentOf(link.name) : undefined;
      return from.getByRole(link.role, { name, ...optionsOf(link.name), ...Object.fromEntries(states) });
    }
    case 'hasText':
    case 'hasNotText':
      return from.filter({ [link.kind]: argumentOf(link.text) });
    case 'has':
    case 'hasNot':
      return from.filter({ [link.kind]: locatorOf(frame, link.chain) });
    case 'and':
    case 'or':
      return from[link.kind](locatorOf(frame, link.chain));
    case 'visible':
      return from.filter({ visible: link.visible });
    case 'nth':
      return from.nth(link.index);
    case 'enterFrame':
      return from.contentFrame();
    case 'handle':
      throw new Error('only its own call has the element handle');
    default:
      return from[METHOD_OF[link.kind]!](argumentOf(link.text), optionsOf(link.text));
  }
}

/** A plain locator for a chain: it has no trace, so using it starts no look-up. */
export function locatorOf(frame: Frame, chain: Link[]): Locator {
  return directly(() => chain.reduce<any>((from, link) => follow(from, link, frame), frame));
}
