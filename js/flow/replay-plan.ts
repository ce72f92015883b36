// This process's line to the command that started the replay: the plan, the judge and the notes.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { Finding, Inquiry, ReplayNote, ReplayPlan } from '../generated/messages.js';

const notesFile = `${Date.now()}-${process.pid}.jsonl`;
let loaded: ReplayPlan | undefined;

/** Whether offline repair is running the tests again. */
export function isReplay(): boolean {
  return !!process.env.SELF_HEAL_REPLAY;
}

export function plan(): ReplayPlan {
  return (loaded ??= JSON.parse(readFileSync(process.env.SELF_HEAL_REPLAY!, 'utf8')) as ReplayPlan);
}

/** A path as the plan has it. */
export function fromRoot(file: string): string {
  const { root } = plan();
  return relative(root, resolve(root, file)).split(sep).join('/');
}

/** Written at once, since a runner may end its process without warning. */
export function note(line: ReplayNote): void {
  appendFileSync(join(plan().notes, notesFile), `${JSON.stringify(line)}\n`);
}

function waitedOutFile(subject: unknown): string {
  const name = createHash('sha256').update(JSON.stringify(subject)).digest('hex');
  return join(plan().notes, `${name}.waited-out`);
}

/** Whether a test of this replay, in any process, has already waited for `subject`: a swap, a link, or its heal. */
export function isWaitedOut(subject: unknown): boolean {
  return isReplay() && existsSync(waitedOutFile(subject));
}

export function noteWaitedOut(subject: unknown): void {
  if (isReplay()) writeFileSync(waitedOutFile(subject), '');
}

/** Asks the command's policy about the page. */
export function inquire(inquiry: Inquiry): Finding {
  const { judge, cwd } = plan();
  const input = JSON.stringify(inquiry);
  return JSON.parse(execFileSync(judge, ['judge'], { cwd, input, encoding: 'utf8', stdio: 'pipe' }));
}
