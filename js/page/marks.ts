// Hears which elements Playwright's own calls resolve, by the events that it fires on them for its traces.
import { isVisible } from './collector.js';

const RESET = '__playwright_reset_targets__';
const MARK = '__playwright_mark_target__';
/** Taken before the page's scripts, which may replace them. */
const { queueMicrotask, requestAnimationFrame } = window;

const connected = (held: WeakRef<Element>[]) =>
  held.map((it) => it.deref()!).filter((element) => element?.isConnected);

export class Marks {
  private latest: WeakRef<Element>[] = [];
  private readonly byFirst = new WeakMap<Element, WeakRef<Element>[]>();

  /** @param tell Gets all that one try of a call has found. */
  constructor(private readonly tell: (matches: Element[]) => void) {
    const reset = () => (this.latest = []);
    const mark = (event: Event) => {
      const element = event.composedPath()[0] as Element;
      if (this.latest.push(new WeakRef(element)) > 1) return;
      this.byFirst.set(element, this.latest);
      queueMicrotask(() => tell(connected(this.latest)));
    };
    const listen = () => {
      addEventListener(RESET, reset, true);
      addEventListener(MARK, mark, true);
    };
    listen();
    // `document.open`, which `setContent` uses, drops every listener.
    new MutationObserver(listen).observe(document, { childList: true });
  }

  /** All that was found with `first`, by the latest call that found it. */
  matchesWith(first: Element): Element[] {
    return connected(this.byFirst.get(first) ?? []);
  }

  /** An action finds its element once, and then waits for it to show. */
  tellWhenVisible(): void {
    const { latest } = this;
    const look = () => {
      const matches = this.latest === latest ? connected(latest) : [];
      if (matches.length === 0) return;
      if (isVisible(matches[0]!)) this.tell(matches);
      else requestAnimationFrame(look);
    };
    look();
  }
}
