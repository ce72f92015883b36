// `self-heal`: the core API, for any runner.
import { fileURLToPath } from 'node:url';
import { adapterFor } from './api/adapters.js';
import { audit, dateOf, type Moment } from './api/audit.js';
import { resolve, type ResolveOptions } from './api/resolve.js';
import { findTab, type TabOptions, type TabSource } from './api/tabs.js';
import { currentScope, runInScope, TestScope } from './flow/scope.js';
import { session } from './flow/session.js';
import type { Config } from './generated/messages.js';

export { HealingError, type HealingDetails } from './api/error.js';
export type { ResolveOptions } from './api/resolve.js';
export type { TabOptions, TabSource } from './api/tabs.js';
export type {
  Action,
  AuditEvent,
  Band,
  Candidate,
  Counts,
  Purpose,
  Reason,
  Review,
} from './generated/messages.js';

/** The options of `self-healing.config.json`. */
export type Options = Omit<Config, 'redact'> & { redact?: Config['redact'] | string[] };

/** A Playwright or Puppeteer page or frame. */
export interface Target {
  url(): string;
  waitForSelector(selector: string): Promise<unknown>;
}

/** A Locator for a Playwright target, and an ElementHandle for a Puppeteer one. */
export type Found<T extends Target> = T extends { getByRole(...args: never): infer Locator }
  ? Locator
  : NonNullable<Awaited<ReturnType<T['waitForSelector']>>>;

export interface TestIdentity {
  /** The test's file: a path, or `import.meta.url`. */
  file: string;
  title: string;
  line?: number;
  /** Keeps apart the runs of one test in several browsers, viewports or languages. */
  project?: string;
}

export const healing = {
  /** Lays options over those of the config files, for the tests that start from now on. */
  configure(options: Options): void {
    session().configure(options);
  },

  /** Runs `body` as one test. Its fingerprints are saved if it resolves. */
  async test<Result>(
    { file, title, line, project }: TestIdentity,
    body: () => Result,
  ): Promise<Awaited<Result>> {
    if (typeof file !== 'string' || typeof title !== 'string')
      throw new TypeError('self-heal: `healing.test` needs the `file` and the `title` of the test');
    const test = { file: file.startsWith('file:') ? fileURLToPath(file) : file, title, line, project };
    const rerun = { cwd: process.cwd(), entry: process.argv[1], titlePath: [title] };
    const scope = TestScope.begin({ test, rerun }, currentScope()?.host);
    try {
      const result = await runInScope(scope, body);
      const failure = scope?.failure();
      if (failure) throw failure;
      scope?.end(true);
      return result;
    } catch (error) {
      scope?.end(false, (error as Error | undefined)?.message);
      throw error;
    }
  },

  /** The element that `selector` finds or, if it misses, the one that it found on green runs. */
  resolve<T extends Target>(target: T, selector: string, options: ResolveOptions = {}): Promise<Found<T>> {
    return resolve(target, selector, options);
  },

  /** `resolve`, under a name. */
  anchor<T extends Target>(
    target: T,
    name: string,
    options: Omit<ResolveOptions, 'anchorName'> & { selector?: string } = {},
  ): Promise<Found<T>> {
    return resolve(target, options.selector, { ...options, anchorName: name ?? null });
  },

  /** The tab that was at `index` on green runs, wherever it is now. */
  tab<Page>(context: TabSource<Page>, name: string, options: TabOptions): Promise<Page> {
    return findTab(context, name, options);
  },

  /** Makes the page's own methods heal, and those of its frames and popups. */
  attach<T extends Target>(target: T): T {
    adapterFor(target).attach(target);
    return target;
  },

  /** Lets an anchor heal until the end of a day, in UTC. After that `registry prune` removes it. */
  deprecateAnchor(name: string, { until }: { until: Moment }): void {
    session().deprecateAnchor(
      name,
      dateOf(until, 'until').toISOString().slice(0, 10),
      currentScope()?.native,
    );
  },

  audit,
};
