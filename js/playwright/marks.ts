// Learns from the page which element Playwright's own call has found, so that a green look-up asks nothing.
//
// The agent hears Playwright's events and tells us through a DevTools binding, which only Chromium has.
import type { CDPSession, Page } from '@playwright/test';
import type { Listening, MarkListener } from '../flow/call.js';
import { agentSource } from '../flow/probe.js';
import { AGENT_KEY, MARK_BINDING, type AgentOptions } from '../page/messages.js';
import { unreported } from './internals.js';

const channels = new WeakMap<Page, Marks>();
/** The events are private to Playwright, so a release may drop them. The first calls show whether it has. */
let playwrightMarks: 'unknown' | 'yes' | 'no' = 'unknown';

function announcer(options: string): string {
  return `{
    const send = window.${MARK_BINDING};
    delete window.${MARK_BINDING};
    if (send && window === top) {
      ${agentSource('crypto.getRandomValues(new Uint32Array(2)).join()')}
      window[Symbol.for('${AGENT_KEY}')].announce(send, ${options});
    }
  }`;
}

export class Marks {
  /** Set once the page announces. */
  session: CDPSession | undefined;
  private readonly calls = new Set<{ listener?: MarkListener; wasTold: boolean }>();
  private isDeaf = false;

  /** The marks of a page, which are connected with the first options given. */
  static of(page: Page, options?: AgentOptions): Marks | undefined {
    if (options && !channels.has(page)) channels.set(page, new Marks(page, JSON.stringify(options)));
    return channels.get(page);
  }

  private constructor(
    page: Page,
    private readonly options: string,
  ) {
    // Another browser has no session, and a page may close first. Its calls are then probed.
    unreported(page.mainFrame(), () => this.connect(page)).catch(() => {});
  }

  private async connect(page: Page): Promise<void> {
    const session = await page.context().newCDPSession(page);
    session.on('Runtime.bindingCalled', ({ name, payload }) => name === MARK_BINDING && this.hear(payload));
    const source = announcer(this.options);
    await Promise.all([
      session.send('Runtime.enable'),
      session.send('Runtime.addBinding', { name: MARK_BINDING }),
      session.send('Page.enable'),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true }),
    ]);
    this.session = session;
  }

  private hear(payload: string): void {
    playwrightMarks = 'yes';
    this.isDeaf = false;
    for (const call of this.calls) {
      call.wasTold = true;
      if (this.calls.size === 1) call.listener?.found(JSON.parse(payload));
    }
  }

  listen(options: AgentOptions, listener?: MarkListener): Listening {
    const works = this.session && playwrightMarks !== 'no' && !this.isDeaf;
    const isHeard =
      !!listener && !!works && this.calls.size === 0 && JSON.stringify(options) === this.options;
    const others = [...this.calls];
    const call = { listener: isHeard ? listener : undefined, wasTold: false };
    this.calls.add(call);
    for (const other of others) other.listener?.overlapped();
    const stop = (succeeded?: boolean) => {
      this.calls.delete(call);
      if (!succeeded || !call.listener || call.wasTold) return;
      // A page without scripts says nothing either.
      this.isDeaf = true;
      if (playwrightMarks === 'unknown') playwrightMarks = 'no';
    };
    return { isHeard, stop };
  }
}
