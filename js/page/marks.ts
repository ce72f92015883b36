// Hears which elements Playwright's own calls resolve, by the events that it fires on them for its traces.
import { isVisible } from './collector.js';

const RESET = '__playwright_reset_targets__';
const MARK = '__playwright_mark_target__';
/** Taken before the page's scripts, which may replace them. */
const { queueMicrotask, requestAnimationFrame } = window;

export class Marks {
  private latest: WeakRef<Element>[] = [];

  /** @param tell Gets all that one try of a call has found. */
  constructor(private readonly tell: (matches: Element[]) => void) {
    const reset = () => (this.latest = []);
    const mark = (event: Event) => {
      const count = this.latest.push(new WeakRef(event.composedPath()[0] as Element));
      if (count === 1) queueMicrotask(() => tell(this.matches));
    };
    const listen = () => {
      addEventListener(RESET, reset, true);
      addEventListener(MARK, mark, true);
    };
    listen();
    // `document.open`, which `setContent` uses, drops every listener.
    new MutationObserver(listen).observe(document, { childList: true });
  }

  get matches(): Element[] {
    return this.latest.map((held) => held.deref()!).filter((element) => element?.isConnected);
  }

  /** An action finds its element once, and then waits for it to show. */
  tellWhenVisible(): void {
    const { latest } = this;
    const look = () => {
      const matches = this.latest === latest ? this.matches : [];
      if (matches.length === 0) return;
      if (isVisible(matches[0]!)) this.tell(matches);
      else requestAnimationFrame(look);
    };
    look();
  }
}
