// Takes the fingerprints of a look-up that hit by its own selector.
import type { Errand } from './errand.js';
import { probe, show, type Seen } from './probe.js';
import type { TestScope } from './scope.js';
import type { Stage } from './stage.js';

export class Recorder {
  /** The stages whose element the addon has been told of. */
  readonly sighted = new Set<Stage>();

  constructor(
    private readonly scope: TestScope,
    private readonly errand: Errand<unknown>,
    private readonly stages: Stage[],
  ) {}

  /** Tells the addon what a stage found. Answers whether it wants a snapshot of that. */
  sight(stage: Stage, { element, glance, count }: Seen): boolean {
    stage.recall();
    this.sighted.add(stage);
    const isList = stage.isContainer ? count > 1 : this.errand.use.list;
    return this.scope.native.sighted(stage.id, { element, glance: isList ? `${count} ${glance}` : glance });
  }

  /** Records what `seen` shows of the element, with a further look where that is not enough. */
  async recordElement(seen?: Seen): Promise<void> {
    await this.record(this.stages.at(-1)!, seen);
  }

  /** Containers are looked at only with a new element, or when they have no recording themselves. */
  async recordContainers(isElementNew: boolean): Promise<void> {
    if (this.scope.options.mode === 'frozen') return;
    for (const stage of this.stages.slice(0, -1).reverse()) {
      if (isElementNew || !stage.recall().recorded) await this.record(stage);
    }
  }

  private async record(stage: Stage, earlier?: Seen): Promise<void> {
    const { scope, errand } = this;
    for (const snapshot of ['reuse', 'fresh'] as const) {
      const serves = snapshot === 'reuse' && earlier?.snapshot;
      const seen = serves
        ? earlier
        : await probe(scope, errand.driver, stage.chain, { glance: true, snapshot });
      if (seen.count === 0 || !this.sight(stage, seen) || !show(scope, seen)) return;
      const nodes = stage.isContainer || errand.use.list ? seen.nodes : seen.nodes.slice(0, 1);
      const hit = { nodes, visible: seen.visible, writtenAt: stage.writtenAt };
      if (!nodes.includes(-1) && scope.native.record(stage.id, hit)) return;
    }
  }
}
