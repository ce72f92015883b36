// Makes a runner's error read as it would without us, and adds why the look-up was not healed.
import type { AuditEvent } from '../generated/messages.js';
import type { LocatorCall, Plan } from './call.js';
import type { Refusal } from './scope.js';

const refusals = new WeakMap<object, Refusal>();

/** The refusal that led to this error. */
export function refusalOf(error: unknown): Refusal | undefined {
  return refusals.get(Object(error));
}

/** A heal or a refusal in one line. */
export function describe(event: AuditEvent): string {
  const subject = event.anchorName ?? event.originalSelector;
  if (event.reason && event.proposal)
    return `not healed (${event.reason}): ${event.proposal.question} If so, \`npx self-heal run\` proves ${event.proposal.selector} and \`npx self-heal review\` writes it.`;
  if (event.reason) return `not healed (${event.reason}): ${event.explanation}`;
  if (event.kind === 'dismissed') return `${event.explanation}, to reach ${subject}`;
  const verb = event.kind === 'wouldHeal' ? 'would heal' : 'healed';
  const band = `${event.band} ${event.score.toFixed(2)}${event.proposal ? ', on trial' : event.flagForReview ? ', flagged for review' : ''}`;
  return `${verb} ${subject} → ${event.resolvedSelector} (${band})${event.proposal ? ` ${event.proposal.question}` : ''}`;
}

/** `text` with the timeout that the test asked for, where the runner only got the rest of it. */
export function withOwnTimeout(text: string, call: LocatorCall<unknown>, plan: Plan): string {
  if (plan.timeout === undefined) return text;
  return text.replace(
    new RegExp(`(?<=(?:timeout|exceeded|failed):? )${plan.timeout}(?= ?ms)`, 'gi'),
    `${call.timeout}`,
  );
}

const PROBED_FIRST =
  'self-heal: healing was on, and looked at the page before a call of this test. To compare, set SELF_HEAL=off.\n';

/** What the flow knows of a call that failed. */
interface Circumstances {
  plan?: Plan;
  refusal?: Refusal;
  /** Whether a look of ours has delayed a call of the test. */
  hasProbedFirst?: boolean;
}

export function explain(error: unknown, call: LocatorCall<unknown>, known: Circumstances = {}): void {
  const { plan = {}, refusal, hasProbedFirst } = known;
  const thrown = error as Partial<Error> | null | undefined;
  if (typeof thrown?.message !== 'string') return;
  if (refusal) refusals.set(thrown, refusal);
  const before = thrown.message;
  const own = withOwnTimeout(before, call, plan);
  const message = refusal ? `${own.trimEnd()}\nself-heal: ${describe(refusal)}\n` : own;
  // A test may compare the whole message, so only the stack has this note.
  const printed = hasProbedFirst ? `${message.trimEnd()}\n${PROBED_FIRST}` : message;
  const stack = String(thrown.stack ?? '');
  const heading = stack.includes(before) ? stack.slice(0, stack.indexOf(before)) : '';
  // A call that was made after our wait has lost the user's line.
  const frames = call.site.stack;
  // An error may be frozen, or come from the user's own code in the page.
  Reflect.set(thrown, 'message', message);
  Reflect.set(
    thrown,
    'stack',
    frames ? `${heading}${printed}\n${frames}` : stack.replace(before, () => printed),
  );
}
