// The part of self-heal that watches raw look-ups in a document. It needs the agent beside it.
import { callersOf, type Caller } from './watcher/callers.js';
import { WATCHER_KEY, type RawLookUp, type WatchRequest } from './watcher/messages.js';
import { steering } from './watcher/steering.js';
import { Watch } from './watcher/watch.js';

/** The watch of one evaluated function. Nothing that it does throws. */
class Evaluation {
  private lookUps: RawLookUp[] | undefined;

  constructor(private readonly watch: Watch) {}

  start(isPoll: boolean): void {
    attempt(() => this.watch.start(isPoll));
  }

  pause(): void {
    attempt(() => this.watch.pause());
  }

  close(): RawLookUp[] {
    return (this.lookUps ??= attempt(() => this.watch.close()) ?? []);
  }
}

function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

const evaluations = new Map<string, Evaluation>();

const watcher = {
  steering,

  /**
   * Watches the calls that the calling script makes at these offsets. The script has no name, but what
   * the runner evaluates has an origin that no code of the application shares.
   */
  open(name: string, offsets: number[], request: WatchRequest): Evaluation | undefined {
    const origin = callersOf(watcher.open, 1)[0]?.getEvalOrigin();
    if (origin && !evaluations.has(name)) {
      const isTestCode = (caller: Caller) =>
        offsets.indexOf(caller.getPosition()) >= 0 && caller.getEvalOrigin() === origin;
      evaluations.set(name, new Evaluation(new Watch(name, request, isTestCode)));
    }
    return evaluations.get(name);
  },

  /** Ends a watch, and gives what it saw. */
  collect(name: string): RawLookUp[] {
    const lookUps = evaluations.get(name)?.close() ?? [];
    evaluations.delete(name);
    return lookUps;
  },
};

const key = Symbol.for(WATCHER_KEY);
if (!(key in window)) Object.defineProperty(window, key, { value: watcher });
