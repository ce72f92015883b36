// Remembers how each locator was made, and where.
import type { Frame, Locator, Page } from '@playwright/test';
import { entersAFrame } from '../flow/call.js';
import { CallSite } from '../flow/call-site.js';
import { patch } from '../flow/patch.js';
import type { Link } from '../generated/messages.js';
import { LINKS_OF, Untraceable } from './links.js';

export interface Trace {
  frame: Frame;
  links: Link[];
  origins: CallSite[];
}

const traces = new WeakMap<object, Trace>();

/** Fixtures wrap a page in a Proxy that answers reads and not `in`, as JupyterLab's Galata does. */
export function frameOf(target: Page | Frame): Frame {
  return (target as Partial<Page>).mainFrame?.() ?? (target as Frame);
}

export function isInMainFrame({ frame, links }: Omit<Trace, 'origins'>): boolean {
  return !frame.parentFrame() && !entersAFrame(links);
}

export function traceOf(locator: unknown): Trace | undefined {
  return traces.get(Object(locator));
}

function required(locator: unknown): Trace {
  const trace = traceOf(locator);
  if (!trace) throw new Untraceable();
  return trace;
}

function sliced({ frame, links, origins }: Trace, start: number, end?: number): Trace {
  return { frame, links: links.slice(start, end), origins: origins.slice(start, end) };
}

function joined(first: Trace, ...others: Omit<Trace, 'frame'>[]): Trace {
  const all = [first, ...others];
  return {
    frame: first.frame,
    links: all.flatMap((it) => it.links),
    origins: all.flatMap((it) => it.origins),
  };
}

function traceMade(from: Trace, method: string, args: any[]): Trace {
  if (method === 'owner') return sliced(from, 0, -1);
  if (method === 'within') return joined(required(args[0]), from);
  const site = new CallSite();
  const links = LINKS_OF[method]!(args, (locator) => required(locator).links);
  const given = method === 'locator' ? (traceOf(args[0])?.origins ?? []) : [];
  const added = { links, origins: links.map((_, index) => given[index] ?? site) };
  // On a frame locator, `first` and its kin choose among the frames.
  const choosesFrame = from.links.at(-1)?.kind === 'enterFrame' && links[0]?.kind === 'nth';
  return choosesFrame ? joined(sliced(from, 0, -1), added, sliced(from, -1)) : joined(from, added);
}

/** Traces the locators that a page, a frame, a locator or a frame locator makes. */
export function traceMakers(prototype: object, isRoot: boolean): void {
  for (const method of [...Object.keys(LINKS_OF), 'owner', 'within']) {
    patch(prototype, method, (self, args, call) => {
      const made = call(self, args);
      try {
        const from = isRoot ? { frame: frameOf(self), links: [], origins: [] } : required(self);
        traces.set(made, traceMade(from, method, args));
      } catch (fault) {
        if (!(fault instanceof Untraceable)) throw fault;
      }
      return made;
    });
  }
}

/** Traces the locators that `all` gives. */
export function traceItems(items: Locator[], list: Trace, site: CallSite): Locator[] {
  items.forEach((item, index) =>
    traces.set(item, joined(list, { links: [{ kind: 'nth', index }], origins: [site] })),
  );
  return items;
}
