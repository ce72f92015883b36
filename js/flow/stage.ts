// A chain in stages: its containers and frames, then the element. Each is recorded and healed by itself.
import type { Ask, AuditEvent, Closing, Link, Recollection, SourcePlace } from '../generated/messages.js';
import type { LocatorCall } from './call.js';
import type { TestScope } from './scope.js';

const SELECTING = new Set(['selector', 'role', 'text', 'label', 'placeholder', 'altText', 'title', 'testId']);

/** Whether the link finds new elements, where the others narrow those already found. */
export function selects(link: Link): boolean {
  return SELECTING.has(link.kind);
}

export function askOf(scope: TestScope, call: LocatorCall<unknown>): Ask {
  return {
    lookUp: { ...call.use, chain: call.links, dialect: call.driver.dialect },
    usedAt: call.site.place,
    filedAs: scope.host.sharedTitle?.() ?? null,
    passive: !!call.passive,
    actsItself: !call.handsOver,
    takesFirst: !call.strict,
  };
}

/** One selecting link, with the filters and positions after it. */
export class Stage {
  private recollection: Recollection | undefined;
  isOpen = true;

  /** The stages of a look-up, or none if `ignore` covers it. */
  static allOf(scope: TestScope, call: LocatorCall<unknown>): Stage[] {
    const { links } = call;
    const ask = askOf(scope, call);
    const id = scope.native.open(ask);
    if (id === null) return [];
    const starts = links.flatMap((link, index) => (selects(link) ? [index] : []));
    const containers = starts.slice(1).flatMap((next, index) => {
      const isFrame = links[next - 1]?.kind === 'enterFrame';
      const end = isFrame ? next - 1 : next;
      const method = isFrame ? ('frame' as const) : ('container' as const);
      const lookUp = {
        chain: links.slice(0, end),
        dialect: call.driver.dialect,
        method,
        route: method,
        leadsTo: call.use.action,
        action: 'read' as const,
      };
      const containerId = scope.native.open({ ...ask, lookUp });
      return containerId === null ? [undefined] : [new Stage(scope, call, containerId, starts[index]!, end)];
    });
    if (!containers.every((container) => container !== undefined)) return [];
    return [...containers, new Stage(scope, call, id, starts.at(-1) ?? 0, links.length)];
  }

  /** The whole chain as one stage, unless `ignore` covers it. */
  static whole(scope: TestScope, call: LocatorCall): Stage | undefined {
    const id = scope.native.open(askOf(scope, call));
    const start = Math.max(call.links.findLastIndex(selects), 0);
    return id === null ? undefined : new Stage(scope, call, id, start, call.links.length);
  }

  private constructor(
    private readonly scope: TestScope,
    private readonly call: LocatorCall<unknown>,
    readonly id: number,
    readonly start: number,
    readonly end: number,
  ) {}

  get links(): Link[] {
    return this.call.links.slice(this.start, this.end);
  }

  /** The whole chain as the test wrote it, up to the end of this stage. */
  get chain(): Link[] {
    return this.call.links.slice(0, this.end);
  }

  get isContainer(): boolean {
    return this.end < this.call.links.length;
  }

  get isFrame(): boolean {
    return this.call.links[this.end]?.kind === 'enterFrame';
  }

  get writtenAt(): SourcePlace | null {
    return this.call.origins[this.start]?.place ?? null;
  }

  /** What green runs know about it, on the page that is shown now. */
  recall(): Recollection {
    if (this.isOpen) this.recollection = this.scope.native.recall(this.id, this.call.driver.url());
    return this.recollection!;
  }

  /** The latest recollection. */
  get known(): Recollection {
    return this.recollection ?? this.recall();
  }

  close(closing: Closing): AuditEvent | null {
    if (!this.isOpen) return null;
    if (!this.recollection) this.recall();
    this.isOpen = false;
    return this.scope.native.close(this.id, closing);
  }
}
