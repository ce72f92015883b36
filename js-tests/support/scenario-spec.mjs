// The half of scenarios.mjs that runs inside Playwright.
const isLater = process.env.PHASE === 'later';
/** Long enough for a busy machine where all is well, and short where a wait runs out. */
const TIMEOUT_MS = isLater ? 2500 : 20_000;

function reportTouches() {
  const isMarked = (node) => node.previousSibling?.nodeType === Node.COMMENT_NODE;
  const report = (event) => {
    const path = event.composedPath();
    if (!path.some(isMarked)) window.touched(path[0].outerHTML);
  };
  for (const type of ['click', 'input']) addEventListener(type, report, true);
}

async function serve(context, site, requests) {
  await context.route('**/*', async (route) => {
    const { pathname, searchParams } = new URL(route.request().url());
    requests.push(pathname);
    const page = typeof site === 'string' ? site : (site[pathname] ?? '');
    const { status = 200, html = page, lang = 'en' } = typeof page === 'string' ? {} : page;
    await new Promise((resolve) => setTimeout(resolve, Number(searchParams.get('delay'))));
    if (pathname.endsWith('.js'))
      return route.fulfill({ contentType: 'text/javascript; charset=utf-8', body: html });
    const body = `<!doctype html><html lang="${lang}"><meta charset="utf-8"><body>${html}</body></html>`;
    await route.fulfill({ status, contentType: 'text/html', body }).catch(() => {});
  });
}

export function declare(test, plainExpect, scenarios) {
  const expect = plainExpect.configure({ timeout: TIMEOUT_MS });
  // An unexpected failure would cost a new worker and browser. `test.fail` would turn healing off.
  test.afterEach(({}, testInfo) => {
    if (testInfo.status === 'failed') testInfo.expectedStatus = 'failed';
  });
  for (const scenario of scenarios) {
    test(scenario.title, async ({ page, context, browser }, testInfo) => {
      const requests = [];
      const prepare = async (own) => {
        own.setDefaultTimeout(TIMEOUT_MS);
        own.setDefaultNavigationTimeout(30_000);
        await serve(own, isLater ? (scenario.later ?? scenario.green) : scenario.green, requests);
        await own.exposeFunction('touched', (html) =>
          testInfo.annotations.push({ type: 'touched', description: html }),
        );
        await own.addInitScript(reportTouches);
      };
      await prepare(context);
      const origin = `http://localhost:${isLater ? 4102 : 4101}`;
      await page.goto(origin + (scenario.path?.(isLater) ?? '/'));
      await scenario.test({ page, context, browser, expect, test, origin, requests, isLater, prepare });
    });
  }
}
