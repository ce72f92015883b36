// Watches the queries of one piece of test code: an evaluated function, or a test that runs in the page.
import { AppHabits } from './app-habits.js';
import { placeOf, type Caller } from './callers.js';
import { listen, stopListening, unheard, type Call, type Found, type Listener } from './hooks.js';
import { Journal } from './journal.js';
import type { Query, RawLookUp, WatchRequest } from './messages.js';
import { steering } from './steering.js';

/** A poll that makes more queries than this is recorded by its first ones. */
const MAX_HELD_BACK = 200;

export class Watch implements Listener {
  private readonly journal: Journal;
  private readonly habits: AppHabits;
  private readonly steered: RegExp[];
  /** In a poll only the last turn counts, so its queries are noted when it is known to be the last. */
  private heldBack: Parameters<Journal['note']>[] | undefined;

  constructor(
    private readonly name: string,
    private readonly request: WatchRequest,
    private readonly isTestCode: (caller: Caller) => boolean,
  ) {
    this.journal = new Journal(request);
    this.habits = new AppHabits(request.written);
    this.steered = request.steered.map((source) => new RegExp(source));
  }

  mayOwn(argument: string): boolean {
    return this.steered.length > 0 || this.habits.leavesRoomFor(argument);
  }

  owns(caller: Caller | undefined, argument: string): boolean {
    const isOwn = !!caller && this.isTestCode(caller);
    if (!isOwn) this.habits.note(argument);
    return isOwn;
  }

  hear({ method, receiver, argument, found, callers }: Call): Found {
    const isInElement = receiver !== document;
    if (isInElement && !(receiver.isConnected && receiver.ownerDocument === document)) return found;
    const classes = () =>
      argument
        .trim()
        .split(/\s+/)
        .map((name) => `.${CSS.escape(name)}`);
    const selector = method === 'getElementsByClassName' ? classes().join('') : argument;
    const query: Query = { method, selector, isInElement, stack: callers.map(placeOf), url: location.href };
    const swapped = this.steered.some((it) => it.test(selector))
      ? steering.swap(this.name, query, receiver)
      : undefined;
    if (swapped !== undefined) return swapped;
    if (this.request.reports === 'none' || selector === '.') return found;
    const matches =
      method === 'querySelector' ? (found ? [found as Element] : []) : (found as ArrayLike<Element>);
    if (!this.heldBack) this.journal.note(query, receiver, matches);
    else if (this.heldBack.length < MAX_HELD_BACK) this.heldBack.push([query, receiver, matches]);
    return found;
  }

  start(isPoll = false): void {
    this.heldBack = isPoll ? [] : undefined;
    listen(this);
  }

  pause(): void {
    stopListening(this);
  }

  close(): RawLookUp[] {
    this.pause();
    return unheard(() => {
      this.heldBack?.forEach((query) => this.journal.note(...query));
      this.heldBack = undefined;
      return this.journal.close();
    });
  }
}
