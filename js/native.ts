// The addon, and the types of its two classes. The Rust methods of the same names document them.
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
  redact(text: string): string;
  knownEntries(title: string | null): Rust.KnownEntry[];
  latestUse(): number;
  disownAfter(latest: number): void;
  sighted(use: number, glimpse: Rust.Glimpse): boolean;
  record(use: number, hit: Rust.Hit): boolean;
  judge(use: number, miss: Rust.Miss): Rust.Judgement | null;
  overrule(use: number, rule: string, detail: string): void;
  meetsDemands(use: number, node: number): boolean;
  close(use: number, outcome: Rust.Outcome): Rust.AuditEvent | null;
  openTab(ask: Rust.Ask, name: string, index: number): number | null;
  judgeTabs(use: number, search: Rust.TabSearch): Rust.TabJudgement | null;
  closeTab(use: number, search: Rust.TabSearch): Rust.TabOutcome;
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

interface Addon {
  Session: new (cwd: string, runId: string) => NativeSession;
  compareTabs(recorded: Rust.TabSighting, open: Rust.TabSighting[]): Rust.Verdict;
}

/** Loads the addon on first use, so that a suite with healing off never needs it. */
export function addon(): Addon {
  return require(addonPath());
}
