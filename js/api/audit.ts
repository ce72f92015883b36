// `healing.audit`.
import { currentScope } from '../flow/scope.js';
import { session } from '../flow/session.js';
import type { AuditEvent, Counts, Review } from '../generated/messages.js';

export type Moment = Date | string | number;

export function dateOf(moment: Moment, option: string): Date {
  const date = new Date(moment);
  if (!Number.isNaN(date.getTime())) return date;
  throw new TypeError(
    `self-heal: \`${option}\` is ${String(moment)}; allowed is a Date or a date such as 2027-01-31`,
  );
}

export const audit = {
  /** The heals and refusals from `since` on, oldest first, those of the running test included. */
  async read({ since }: { since?: Moment } = {}): Promise<AuditEvent[]> {
    const from = since === undefined ? undefined : dateOf(since, 'since');
    const running = currentScope()?.native.events() ?? [];
    const recent = running.filter(({ timestamp }) => !from || new Date(timestamp) >= from);
    return [...session().events(from?.toISOString() ?? null), ...recent];
  },

  /** What this process has counted so far. */
  snapshot(): Counts {
    const counts = { ...session().counts() };
    const running = currentScope()?.native.counts();
    for (const key of Object.keys(counts) as (keyof Counts)[]) counts[key] += running?.[key] ?? 0;
    return counts;
  },

  /** Records a person's verdict in the registry. A rejected candidate is never healed to again. */
  async markCase(caseId: string, verdict: Review): Promise<void> {
    if (verdict !== 'accepted' && verdict !== 'rejected')
      throw new TypeError(`self-heal: the verdict is ${String(verdict)}; allowed is accepted or rejected`);
    session().mark(caseId, verdict, currentScope()?.native);
  },
};
