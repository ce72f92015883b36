// This process's line to the command that started the replay: the plan, the judge and the notes.
import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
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

/** Whether a test of this replay, in any process, has waited in vain for the link of a swap. */
export function isWaitedOut(swap: string): boolean {
  return existsSync(join(plan().notes, `${swap}.waited-out`));
}

export function noteWaitedOut(swap: string): void {
  writeFileSync(join(plan().notes, `${swap}.waited-out`), '');
}

/** Asks the command's policy about the page. Other tests of this process must not stand still meanwhile. */
export async function inquire(inquiry: Inquiry): Promise<Finding> {
  const { judge, cwd } = plan();
  const judging = promisify(execFile)(judge, ['judge'], { cwd });
  // A judge that ends before it has read everything says why in its own error.
  judging.child.stdin!.on('error', () => {}).end(JSON.stringify(inquiry));
  return JSON.parse((await judging).stdout);
}
