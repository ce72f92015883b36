// `healing.tab`: finds a tab by what it was on green runs, when it is no longer where it was.
import { checkTimeout, DEFAULT_TIMEOUT_MS, demand, isText } from '../arguments.js';
import { CallSite } from '../flow/call-site.js';
import { now, poll, sleep, within } from '../flow/clock.js';
import { currentScope, type TestScope } from '../flow/scope.js';
import type { TabSearch, TabSighting } from '../generated/messages.js';
import { unreported } from '../playwright/internals.js';
import { errorFor, unjudgedError } from './error.js';

/** A Playwright BrowserContext, or a Puppeteer Browser or BrowserContext. */
export interface TabSource<Page> {
  pages(): Page[] | Promise<Page[]>;
}

export interface TabOptions {
  /** The tab's place among the open ones, from 0. */
  index: number;
  /** How long to wait for it, in ms. The default is 5000. */
  timeout?: number;
}

/** What the pages of both runners have. */
interface Tab {
  url(): string;
  evaluate(expression: string): Promise<unknown>;
  on(event: 'load', listener: () => void): unknown;
  off(event: 'load', listener: () => void): unknown;
  /** Playwright's. */
  opener?(): Promise<Tab | null>;
  /** Puppeteer's. */
  target?(): { opener(): { url(): string } | undefined };
}

type Sighted = TabSighting & { loading?: boolean };

const POLL_MS = 100;
/** A tab that shows an alert, or whose script hangs, is known by its address alone. */
const ANSWER_MS = 2000;
const FACTS = `({ url: location.href, title: document.title, windowName: String(window.name),
  historyLength: history.length, loading: document.readyState === 'loading' })`;

/** The name under which a test has used each tab. */
const names = new WeakMap<TestScope, WeakMap<Tab, string>>();

async function sight(tab: Tab): Promise<Sighted> {
  const facts = within(
    ANSWER_MS,
    unreported(tab as never, () => tab.evaluate(FACTS)),
  ).catch(() => ({ loading: true }));
  const opener = tab.opener ? await tab.opener().catch(() => null) : tab.target?.().opener();
  const sighting = { url: tab.url(), openerUrl: opener?.url(), ...((await facts) as object) };
  return { ...sighting, title: (sighting as TabSighting).title?.toWellFormed() };
}

export async function findTab<Page>(
  source: TabSource<Page>,
  name: string,
  options: TabOptions,
): Promise<Page> {
  const { index, timeout = DEFAULT_TIMEOUT_MS } = options ?? {};
  if (typeof source?.pages !== 'function')
    throw new TypeError(
      'self-heal: the first argument of `healing.tab` must be a browser context, such as `page.context()`',
    );
  demand(isText(name), 'name', name, 'a name');
  demand(Number.isInteger(index) && index >= 0, 'index', index, 'a whole number from 0');
  checkTimeout(timeout);

  const started = now();
  const scope = currentScope();
  const tabs = async () => (await source.pages()) as Tab[];
  const site = new CallSite();
  const ask = { usedAt: site.place, filedAs: scope?.host.sharedTitle?.() ?? null };
  const id =
    scope?.options.mode === 'off' ? null : scope?.safely(() => scope.native.openTab(ask, name, index));
  if (scope && typeof id === 'number') {
    const found = await new TabLookUp(scope, id, name, index, site).search(tabs, timeout);
    if (found) return found as Page;
  }
  for (; ; await sleep(POLL_MS)) {
    const open = await tabs();
    if (open[index]) return open[index] as Page;
    if (now() - started >= timeout)
      throw unjudgedError(`tab ${index}`, name, `only ${open.length} tabs are open`);
  }
}

class TabLookUp {
  private readonly named: WeakMap<Tab, string>;

  constructor(
    private readonly scope: TestScope,
    private readonly id: number,
    private readonly name: string,
    private readonly index: number,
    private readonly site: CallSite,
  ) {
    this.named = names.get(scope) ?? new WeakMap();
    names.set(scope, this.named);
  }

  /** `undefined` after a fault of ours, when the index alone decides. */
  async search(tabs: () => Promise<Tab[]>, timeout: number): Promise<Tab | undefined> {
    const { scope, index } = this;
    const deadline = { timeout: Math.max(timeout, 1), testTimeLeft: scope.host.timeLeft?.() };
    const ending = await poll(deadline, async (isLastTry, elapsed) => {
      const open = await tabs();
      const sightings = await Promise.all(open.map(sight));
      const taken = open.flatMap((tab, at) => ((this.named.get(tab) ?? this.name) === this.name ? [] : [at]));
      const loading = sightings.flatMap((tab, at) => (tab.loading ? [at] : []));
      const search: TabSearch = { open: sightings, index, taken, loading };
      const isDecided = scope.safely(() => scope.native.isTabDecided(this.id, search, elapsed));
      if (isDecided === undefined) return { tab: undefined };
      return isDecided || isLastTry ? { tab: this.conclude(open, search, elapsed) } : undefined;
    });
    return ending?.tab;
  }

  private conclude(open: Tab[], search: TabSearch, waitedMs: number): Tab | undefined {
    const { scope, id } = this;
    const outcome = scope.safely(() => scope.native.closeTab(id, search));
    if (!outcome) return undefined;
    const { chosen, event, candidates } = outcome;
    if (event) scope.host.announce?.(event, this.site);
    if (event?.kind === 'healed') scope.host.addTime?.(Math.ceil(waitedMs));
    const tab = open[chosen ?? -1];
    if (!tab && event) throw errorFor({ ...event, candidates });
    if (!tab) return undefined;
    this.named.set(tab, this.name);
    const follow = async () => {
      if (!scope.isOpen) return tab.off('load', follow);
      const sighting = await sight(tab);
      return scope.safely(() => scope.native.tabLoaded(id, sighting));
    };
    tab.on('load', follow);
    return tab;
  }
}
