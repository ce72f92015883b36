// Follows the package tests of one page: gives each a scope, and answers its look-ups.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isReplay } from '../flow/replay-plan.js';
import { agentSource } from '../flow/probe.js';
import { TestScope } from '../flow/scope.js';
import { session, warn } from '../flow/session.js';
import type { Traffic } from '../flow/traffic.js';
import type { KnownEntry, SourcePlace } from '../generated/messages.js';
import type { Query, ScriptPlace } from '../page/watcher/messages.js';
import { valueOf, type DevTools } from '../raw/dom-driver.js';
import { recordLookUps } from '../raw/record.js';
import { steerReplay } from '../raw/replay.js';
import { knownOf, settingsOf, stringsIn } from '../raw/request.js';
import { answerFind } from './finding.js';
import {
  ANSWERS_KEY,
  BINDING,
  titleOf,
  type Briefing,
  type FindAnswer,
  type FindRequest,
  type Notice,
} from './messages.js';
import { rerunOf } from './rerun.js';
import type { Declaration, TestSources } from './sources.js';

/** How the test library words the end of a test's time. It does not stop the test. */
const TIMED_OUT = 'EXECUTION TIMEOUT';
const NOT_MAPPED =
  'raw look-ups are not recorded, as dist/ has no source map of the test bundle that runs; build and publish the package';

function briefingOf(sources: TestSources): Briefing {
  const scopeOf = (file: string) => session().begin({ test: { file, title: '' } });
  const byTitle = new Map<string, KnownEntry[]>();
  for (const file of new Set([sources.entry, ...sources.files.keys()]))
    for (const entry of scopeOf(file).knownEntries(null))
      byTitle.set(entry.key.test, [...(byTitle.get(entry.key.test) ?? []), entry]);
  return {
    ...settingsOf(scopeOf(sources.entry).options()),
    written: stringsIn([...sources.files.values()].flat().join('\n')),
    known: Array.from(byTitle, ([title, entries]) => [title, knownOf(entries)]),
  };
}

export class Follower {
  private running: { scope: TestScope; category: string; test: string | null; file: string } | undefined;
  /** Tests that timed out in this document, and may still be looking things up. */
  private strays: Declaration[] = [];

  constructor(
    private readonly sources: TestSources,
    private readonly devTools: DevTools,
    private readonly page: { url(): string },
    private readonly traffic: Traffic,
  ) {}

  /** The session is ours alone, so it outlives the runner's listeners, and its script each reload. */
  async connect(): Promise<void> {
    const { devTools } = this;
    const script = readFileSync(join(__dirname, '../page/package-tests.bundle.js'), 'utf8');
    const briefing = `const BRIEFING = ${JSON.stringify(briefingOf(this.sources))};`;
    devTools.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && this.hear(payload));
    devTools.on('Runtime.executionContextsCleared', () => {
      this.end(false);
      this.strays = [];
    });
    await devTools.send('Runtime.enable');
    await devTools.send('Runtime.addBinding', { name: BINDING });
    await devTools.send('Page.enable');
    const source = `if (window === top) { ${briefing} ${agentSource()}${script} }`;
    await devTools.send('Page.addScriptToEvaluateOnNewDocument', { source });
    if (!isReplay()) return;
    await steerReplay(devTools, this.traffic, (question) => {
      const place = this.placeOfQuery(question);
      return this.running && place && { scope: this.running.scope, place };
    });
  }

  /** All but `find` is done at once, since the runner ends with `process.exit`. */
  private hear(payload: string): void {
    try {
      const notice: Notice = JSON.parse(payload);
      if (notice.kind === 'started') this.start(notice);
      else if (notice.kind === 'ended') this.finish(notice);
      else this.answer(notice).catch(() => {});
    } catch (fault) {
      warn(fault);
    }
  }

  private start({ name, category, test }: Notice & { kind: 'started' }): void {
    this.end(false);
    const file = this.sources.fileOf(category, test);
    const start = { test: { file, title: titleOf(category, test) }, rerun: rerunOf(category, test) };
    const scope = TestScope.begin(start, { name });
    this.running = scope && { scope, category, test, file };
  }

  private finish({ passed, error, lookUps }: Notice & { kind: 'ended' }): void {
    if (!this.running) return;
    const { scope, category, test } = this.running;
    const placeOf = (query: Query) => this.placeOfQuery(query);
    scope.safely(() => recordLookUps(scope, { lookUps, placeOf, succeeded: true }));
    this.end(passed, error);
    const stray = test !== null && error?.includes(TIMED_OUT) && this.sources.declarationOf(category, test);
    if (stray) this.strays.push(stray);
  }

  end(passed: boolean, error?: string): void {
    this.running?.scope.end(passed, error);
    this.running = undefined;
  }

  private isOfAStray(stack: ScriptPlace[]): boolean {
    const isInside = (place: SourcePlace | undefined) =>
      this.strays.some(
        ({ file, first, last }) => place?.file === file && first <= place.line && place.line <= last,
      );
    return this.strays.length > 0 && stack.some((call) => isInside(this.sources.placeOf(call)));
  }

  private placeOfQuery({ stack, method }: Query): SourcePlace | undefined {
    if (!this.sources.isCurrent(stack[0]!, method)) return void warn(NOT_MAPPED);
    return this.isOfAStray(stack) ? undefined : this.sources.placeOf(stack[0]!, method);
  }

  private async answer(request: FindRequest): Promise<void> {
    const evaluate = (expression: string) => valueOf(this.devTools, expression);
    let answer: FindAnswer = {};
    try {
      if (!this.running || this.isOfAStray(request.stack)) return;
      const { scope, file } = this.running;
      const [call] = request.stack;
      // Without a map, repair looks for the selector in the test's file.
      const place = (call && this.sources.placeOf(call, 'find')) ?? { file, line: 0, column: 0 };
      const ground = { evaluate, root: this.page, traffic: this.traffic, url: () => this.page.url() };
      answer = await answerFind(scope, ground, request, place);
    } finally {
      await evaluate(`window[Symbol.for('${ANSWERS_KEY}')](${request.id}, ${JSON.stringify(answer)})`);
    }
  }
}
