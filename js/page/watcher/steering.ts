// Lets Node try selectors in the page and, in a replay, put one in the place of a query's own.
import { unheard, type Found } from './hooks.js';
import type { Query, Question } from './messages.js';

const ONLY_CLASSES = /^(\.[\w-]+)+$/;

class Steering {
  question: Question | undefined;
  answer: string | undefined;
  private readonly containers = new Map<number, Element>();
  private serial = 0;

  /** Names an element for `select`, until it is released. */
  hold(container: Document | Element): number | null {
    if (container === document) return null;
    this.containers.set(++this.serial, container as Element);
    return this.serial;
  }

  release(container: number | null): void {
    if (container !== null) this.containers.delete(container);
  }

  /** What `selector` finds in a container, where `:scope` is the container itself. */
  select(container: number | null, selector: string): Element[] {
    const element = container === null ? undefined : this.containers.get(container);
    if (container !== null && !element?.isConnected) return [];
    if (element && selector === ':scope') return [element];
    return unheard(() => Array.prototype.slice.call((element ?? document).querySelectorAll(selector)));
  }

  /** The query's result with the selector that Node wants, if it wants another. */
  swap(watch: string, query: Query, receiver: Document | Element): Found | undefined {
    const container = this.hold(receiver);
    [this.question, this.answer] = [{ ...query, watch, container }, undefined];
    // A query cannot wait, and nothing may act on a candidate before it is judged. So the page stands still.
    // oxlint-disable-next-line no-debugger
    debugger;
    const selector = this.answer as string | undefined;
    this.question = undefined;
    this.release(container);
    if (selector === undefined) return undefined;
    if (query.method === 'querySelector') return receiver.querySelector(selector);
    return query.method === 'getElementsByClassName' && ONLY_CLASSES.test(selector)
      ? receiver.getElementsByClassName(selector.replace(/\./g, ' '))
      : receiver.querySelectorAll(selector);
  }
}

export const steering: Steering = new Steering();
