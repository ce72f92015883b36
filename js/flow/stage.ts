// A chain in stages: its containers and frames, then the element. Each is recorded and healed by itself.
import type { Ask, AuditEvent, Link, Outcome, Recollection, SourcePlace } from '../generated/messages.js';
import type { Errand } from './errand.js';
import type { TestScope } from './scope.js';

const SELECTING = new Set(['selector', 'role', 'text', 'label', 'placeholder', 'altText', 'title', 'testId']);

/** Whether the link finds new elements, where the others narrow those already found. */
export function selects(link: Link): boolean {
  return SELECTING.has(link.kind);
}

export function askOf(scope: TestScope, errand: Errand<unknown>): Ask {
  return {
    lookUp: { ...errand.use, chain: errand.links, dialect: errand.driver.dialect },
    usedAt: errand.site.place,
    filedAs: scope.host.sharedTitle?.() ?? null,
  };
}

/** One selecting link, with the filters and positions after it. */
export class Stage {
  private recollection: Recollection | undefined;
  isOpen = true;

  /** The stages of a look-up, or none if `ignore` covers it. */
  static allOf(scope: TestScope, errand: Errand<unknown>): Stage[] {
    const { links } = errand;
    const ask = askOf(scope, errand);
    const id = scope.native.open(ask);
    if (id === null) return [];
    const starts = links.flatMap((link, index) => (selects(link) ? [index] : []));
    const containers = starts.slice(1).flatMap((next, index) => {
      const isFrame = links[next - 1]?.kind === 'enterFrame';
      const end = isFrame ? next - 1 : next;
      const method = isFrame ? ('frame' as const) : ('container' as const);
      const lookUp = {
        chain: links.slice(0, end),
        dialect: errand.driver.dialect,
        method,
        route: method,
        leadsTo: errand.use.action,
        action: 'read' as const,
      };
      const containerId = scope.native.open({ ...ask, lookUp, container: true });
      return containerId === null
        ? [undefined]
        : [new Stage(scope, errand, containerId, starts[index]!, end)];
    });
    if (!containers.every((container) => container !== undefined)) return [];
    return [...containers, new Stage(scope, errand, id, starts.at(-1) ?? 0, links.length)];
  }

  private constructor(
    private readonly scope: TestScope,
    private readonly errand: Errand<unknown>,
    readonly id: number,
    readonly start: number,
    readonly end: number,
  ) {}

  get links(): Link[] {
    return this.errand.links.slice(this.start, this.end);
  }

  /** The whole chain as the test wrote it, up to the end of this stage. */
  get chain(): Link[] {
    return this.errand.links.slice(0, this.end);
  }

  get isContainer(): boolean {
    return this.end < this.errand.links.length;
  }

  get isFrame(): boolean {
    return this.errand.links[this.end]?.kind === 'enterFrame';
  }

  get writtenAt(): SourcePlace | null {
    return this.errand.origins[this.start]?.place ?? null;
  }

  /** What green runs know about it, on the page that is shown now. */
  recall(): Recollection {
    if (this.isOpen) this.recollection = this.scope.native.recall(this.id, this.errand.driver.url());
    return this.recollection!;
  }

  close(outcome: Outcome): AuditEvent | null {
    if (!this.isOpen) return null;
    if (!this.recollection) this.recall();
    this.isOpen = false;
    return this.scope.native.close(this.id, outcome);
  }
}
