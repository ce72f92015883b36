// The heals of the running test, and how later look-ups follow them.
import { isDeepStrictEqual } from 'node:util';
import type { Link, StandIn } from '../generated/messages.js';
import type { Driver } from './call.js';
import { probe, type Seen } from './probe.js';
import type { Heal, TestScope } from './scope.js';

/** Links from the addon and from a test's sandbox have different prototypes, so they are compared as data. */
function sameLinks(a: Link[], b: Link[]): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

export function startsWith(chain: Link[], start: Link[]): boolean {
  return chain.length >= start.length && sameLinks(chain.slice(0, start.length), start);
}

/** The heals on this page of the link at `index` of `chain`, the latest first. */
export function healsOf(
  scope: TestScope,
  driver: Driver,
  page: string,
  chain: Link[],
  index: number,
): Heal[] {
  const applies = (heal: Heal) =>
    heal.root === driver.root &&
    heal.page === page &&
    heal.brokenLink === index &&
    startsWith(chain, heal.chain.slice(0, index + 1));
  return scope.heals.filter(applies).reverse();
}

/**
 * The stand-in of `heal` that finds something now, with what it finds inside `prefix`.
 * One that is not the first must find the very same node: the first may select by text that has changed.
 * So must one that goes by position, where a neighbour may have moved in.
 */
export async function workingStandIn(
  scope: TestScope,
  driver: Driver,
  heal: Heal,
  prefix: Link[],
): Promise<{ standIn: StandIn; seen: Seen } | undefined> {
  const selectsByText = !['selector', 'testId'].includes(heal.chain[heal.brokenLink]?.kind ?? 'selector');
  for (const standIn of selectsByText ? heal.standIns.slice(0, 1) : heal.standIns) {
    const chain = [...prefix, standIn.link, ...heal.chain.slice(heal.brokenLink + standIn.replaces)];
    const seen = await probe(scope, driver, chain);
    const isByPlace =
      !heal.isList && standIn.link.kind === 'selector' && standIn.link.selector.includes(':nth-');
    const fits = (standIn === heal.standIns[0] && !isByPlace) || seen.element === heal.element;
    if (fits && (heal.isList || heal.takesFirst ? seen.count > 0 : seen.count === 1))
      return { standIn, seen };
  }
  return undefined;
}

/** `links` with the healed selectors in place of stale ones, so that an absence check cannot pass for free. */
export async function followHeals(
  scope: TestScope,
  driver: Driver,
  page: string,
  links: Link[],
): Promise<Link[]> {
  const followed: Link[] = [];
  for (let index = 0; index < links.length;) {
    const link = links[index]!;
    const heals = healsOf(scope, driver, page, links, index).filter(
      (heal) => heal.chain.length > 0 && heal.handle === driver.handle,
    );
    const standIn = heals.length > 0 ? await standInFor(scope, driver, heals, links, followed) : undefined;
    const inner = 'chain' in link && { ...link, chain: await followHeals(scope, driver, page, link.chain) };
    followed.push(standIn?.link ?? (inner || link));
    index += standIn?.replaces ?? 1;
  }
  return followed;
}

async function standInFor(
  scope: TestScope,
  driver: Driver,
  heals: Heal[],
  links: Link[],
  prefix: Link[],
): Promise<StandIn | undefined> {
  const latest = heals[0]!;
  const { brokenLink } = latest;
  const own = links.slice(brokenLink, startsWith(links, latest.chain) ? latest.chain.length : brokenLink + 1);
  // The original selector wins whenever it is there.
  if ((await probe(scope, driver, [...prefix, ...own])).count > 0) return undefined;
  let [heal, standIn] = [latest, latest.standIns[0]!];
  for (const candidate of heals) {
    const found = await workingStandIn(scope, driver, candidate, prefix);
    if (!found) continue;
    [heal, standIn] = [candidate, found.standIn];
    break;
  }
  const replaced = heal.chain.slice(0, brokenLink + standIn.replaces);
  return startsWith(links, replaced) ? standIn : { link: standIn.link, replaces: 1 };
}
