// The addon, and the types of its classes. The Rust methods of the same names document them.
import { addonPath } from './binaries.js';
import type * as Rust from './generated/messages.js';

export interface NativeScope {
  options(): Rust.ScopeOptions;
  registryProblem(): string | null;
  noteTyped(value: string, secret: boolean): void;
  noteAbsence(ask: Rust.Ask, writtenAt: (Rust.SourcePlace | null)[], url: string): string;
  open(ask: Rust.Ask): number | null;
  recall(use: number, url: string): Rust.Recollection;
  show(name: string, text: string, screenshot?: Uint8Array): void;
  shownText(): string;
  unmask(link: Rust.Link, masked: Rust.Link, plain: Rust.Link): Rust.Link;
  redact(text: string): string;
  knownEntries(title: string | null): Rust.KnownEntry[];
  latestUse(): number;
  disownAfter(latest: number): void;
  noteStepOn(chain: Rust.Link[]): void;
  noteKey(key: string | null, secret: boolean): void;
  noteHit(use: number, glimpse: Rust.Glimpse): boolean;
  record(use: number, hit: Rust.Hit): boolean;
  judge(use: number, miss: Rust.Miss): Rust.Judgement | null;
  overrule(use: number, rule: string, detail: string): void;
  dropStandIns(use: number, count: number): void;
  mayReuse(use: number, node: number, element: string): boolean;
  recordContainer(use: number, element: number, writtenAt: Rust.SourcePlace | null): boolean;
  watchEffect(use: number): void;
  recordEffect(use: number, aftermath: Rust.Aftermath): void;
  judgeEffect(use: number, aftermath: Rust.Aftermath, isOver: boolean | undefined): Rust.EffectRuling;
  notePage(use: number, withSnapshot: boolean, handle?: number): void;
  isOverdue(use: number, now: number): boolean;
  closePassive(use: number, writtenAt: (Rust.SourcePlace | null)[], hasFound: boolean): Rust.Link[] | null;
  isStrictAboutAbsence(): boolean;
  noteLingering(): string | null;
  failure(): string | null;
  close(use: number, closing: Rust.Closing): Rust.AuditEvent | null;
  openTab(ask: Rust.Ask, name: string, index: number): number | null;
  isTabDecided(use: number, search: Rust.TabSearch, elapsed: number): boolean;
  closeTab(use: number, search: Rust.TabSearch): Rust.TabResult;
  tabLoaded(use: number, sighting: Rust.TabSighting): void;
  judgeBlocker(blocker: Rust.Blocker): Rust.BlockerJudgement;
  noteDismissed(ask: Rust.Ask, url: string, listed: Rust.Dismissal, blocker: Rust.Blocker): Rust.AuditEvent;
  events(): Rust.AuditEvent[];
  counts(): Rust.Counts;
}

export interface NativeSession {
  configure(options: unknown): void;
  begin(start: Rust.TestStart): NativeScope;
  finish(scope: NativeScope, passed: boolean): void;
  counts(): Rust.Counts;
  events(since: string | null): Rust.AuditEvent[];
  summary(runId: string, since: string): string;
  mark(caseId: string, review: Rust.Review, running: NativeScope | undefined): void;
  deprecateAnchor(name: string, until: string, running: NativeScope | undefined): void;
}

export interface NativeWait {
  handle(event: Rust.Event, now: Rust.Moment): Rust.Command[];
}

interface Addon {
  Wait: {
    new (facts: Rust.CallFacts): NativeWait;
    turnAfter(deadline: Rust.Deadline, now: number): Rust.Turn;
  };
  Session: new (cwd: string, runId: string) => NativeSession;
  compareTabs(recorded: Rust.TabSighting, open: Rust.TabSighting[]): Rust.Verdict;
}

let loaded: Addon | undefined;

/** Loads the addon on first use, so that a suite with healing off never needs it. */
export function addon(): Addon {
  return (loaded ??= require(addonPath()) as Addon);
}
