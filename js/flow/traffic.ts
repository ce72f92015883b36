// The requests of one Playwright or Puppeteer page.
import type { Moment, SeenRequest } from '../generated/messages.js';
import { now, wholeMs } from './clock.js';

const SHAPES_THE_PAGE = new Set(['document', 'xhr', 'fetch', 'script']);
const MAX_FOLLOWED = 200;
const MAX_BODY = 20_000;

interface Request {
  resourceType(): string;
  method(): string;
  url(): string;
  postData(): string | null | undefined;
  frame(): { parentFrame(): unknown } | null;
}

interface Page {
  on(event: string, listener: (subject: any) => void): unknown;
}

/** Gets what follows a step. A request is completed later, with its status. */
export interface Follower {
  requested(request: SeenRequest): void;
  navigated(url: string): void;
  opened(url: string): void;
  downloaded(name: string): void;
}

interface Following {
  root: object;
  follower: Follower;
  seen: Map<Request, SeenRequest>;
}

const traffics = new WeakMap<object, Traffic>();
/** GraphQL and JSON-RPC send every operation to one path. */
const OPERATION = /"(?:operationName|method)"\s*:\s*"[^"]*"/;
const bodyOf = (request: Request) => request.postData()?.slice(0, MAX_BODY).toWellFormed() ?? '';
const callOf = (request: Request) =>
  `${request.method()} ${request.url().split('?')[0]} ${OPERATION.exec(bodyOf(request)) ?? ''}`;
const loadsFrame = (request: Request) =>
  request.resourceType() === 'document' && !!frameOf(request)?.parentFrame();

function frameOf(request: Request): ReturnType<Request['frame']> {
  try {
    return request.frame();
  } catch {
    // Playwright has none for a popup's first request, or a service worker's.
    return null;
  }
}

export class Traffic {
  /** When each pending request began, and how many steps had. */
  private readonly pending = new Map<Request, { at: number; steps: number }>();
  /** What the page requests by itself, such as a long poll. */
  private readonly background = new Set<string>();
  private steps = 0;
  private followings: Set<Following> | undefined;

  /** The traffic of a page, from the first call on. */
  static of(page: object): Traffic {
    const traffic = traffics.get(page) ?? new Traffic(page as Page);
    traffics.set(page, traffic);
    return traffic;
  }

  private constructor(private readonly page: Page) {
    page.on('request', (request: Request) => {
      if (!SHAPES_THE_PAGE.has(request.resourceType())) return;
      this.pending.set(request, { at: now(), steps: this.steps });
      if (this.steps === 0 && request.method() !== 'GET') this.background.add(callOf(request));
    });
    page.on('requestfinished', (request) => this.pending.delete(request));
    page.on('requestfailed', (request) => this.pending.delete(request));
  }

  /** What has been pending since before the previous step is no step's doing. */
  stepStarts(): void {
    for (const [request, { steps }] of this.pending) {
      if (steps === this.steps) continue;
      if (request.resourceType() !== 'document') this.background.add(callOf(request));
      this.pending.delete(request);
    }
    this.steps++;
  }

  /** The requests that may still change what the page shows. A frame's document counts only `inFrames`. */
  state(inFrames: boolean): Pick<Moment, 'requestAge' | 'isNavigating'> {
    const open = [...this.pending].filter(
      ([request]) => !this.background.has(callOf(request)) && (inFrames || !loadsFrame(request)),
    );
    return {
      requestAge: open.length > 0 ? wholeMs(now() - open.at(-1)![1].at) : null,
      isNavigating: open.some(([request]) => request.resourceType() === 'document' && !loadsFrame(request)),
    };
  }

  /** Tells what the page does until the returned function is called. */
  follow(root: object, follower: Follower): () => void {
    const following = { root, follower, seen: new Map<Request, SeenRequest>() };
    if (!this.followings) this.listenForEffects((this.followings = new Set()));
    this.followings.add(following);
    return () => this.followings!.delete(following);
  }

  /** The listeners stay, since adding or removing one costs a message to the browser. */
  private listenForEffects(followings: Set<Following>): void {
    const on = <Subject>(event: string, tell: (following: Following, subject: Subject) => unknown) =>
      this.page.on(event, (subject: Subject) => followings.forEach((it) => tell(it, subject)));
    on('request', ({ follower, seen }, request: Request) => {
      const type = request.resourceType();
      if (!SHAPES_THE_PAGE.has(type) || type === 'script' || seen.size >= MAX_FOLLOWED) return;
      const isBackground = this.background.has(callOf(request));
      seen.set(request, {
        method: request.method(),
        url: request.url(),
        body: bodyOf(request),
        isBackground,
      });
      follower.requested(seen.get(request)!);
    });
    on('response', ({ seen }, response: { request(): Request; status(): number }) =>
      Object.assign(seen.get(response.request()) ?? {}, { status: response.status() }),
    );
    on('framenavigated', ({ follower, root }, frame: { url(): string }) => {
      if (frame === root) follower.navigated(frame.url());
    });
    on('popup', ({ follower }, tab: { url(): string } | null) => follower.opened(tab?.url() ?? ''));
    on('download', ({ follower }, file: { suggestedFilename(): string }) =>
      follower.downloaded(file.suggestedFilename()),
    );
  }
}
