// The requests of one page that may still change what it shows.

const SHAPES_THE_PAGE = new Set(['document', 'xhr', 'fetch', 'script']);

interface Request {
  resourceType(): string;
}

interface RequestSource {
  on(event: 'request' | 'requestfinished' | 'requestfailed', listener: (request: Request) => void): unknown;
}

const traffics = new WeakMap<object, Traffic>();

export class Traffic {
  private readonly pending = new Set<Request>();

  /** The traffic of a Playwright or Puppeteer page, from the first call on. */
  static of(page: object): Traffic {
    const traffic = traffics.get(page) ?? new Traffic(page as RequestSource);
    traffics.set(page, traffic);
    return traffic;
  }

  private constructor(page: RequestSource) {
    page.on('request', (request) => {
      if (SHAPES_THE_PAGE.has(request.resourceType())) this.pending.add(request);
    });
    page.on('requestfinished', (request) => this.pending.delete(request));
    page.on('requestfailed', (request) => this.pending.delete(request));
  }

  /** What is pending before an action, such as a long poll, is not that action's doing. */
  actionStarts(): void {
    this.pending.clear();
  }

  get isQuiet(): boolean {
    return this.pending.size === 0;
  }

  get isNavigating(): boolean {
    return [...this.pending].some((request) => request.resourceType() === 'document');
  }
}
