// Carries out a page's `find` through the flow.
import { errorFor } from '../api/error.js';
import { CallSite } from '../flow/call-site.js';
import { COUNT, type LocatorCall } from '../flow/call.js';
import { describe, refusalOf } from '../flow/explain.js';
import { lookUp } from '../look-up.js';
import type { TestScope } from '../flow/scope.js';
import type { SourcePlace } from '../generated/messages.js';
import { domDriver, selectorOf, type Ground } from '../raw/dom-driver.js';
import { chainOf } from '../raw/record.js';
import type { FindAnswer, FindRequest } from './messages.js';

/** It never rejects: without an answer, the page goes on with its own selector. */
export async function answerFind(
  scope: TestScope,
  page: Omit<Ground, 'container' | 'firstOf'>,
  { selector, container, options }: FindRequest,
  place: SourcePlace,
): Promise<FindAnswer> {
  const { action = 'click', purpose = 'normal', anchorName } = options;
  const timeout = Math.max(options.timeout ?? 0, 1);
  const driver = domDriver({ ...page, container, firstOf: selector });
  const links = chainOf({ selector, isInElement: container !== null });
  const site = new CallSite(place);
  const call: LocatorCall<FindAnswer> = {
    driver,
    links,
    origins: links.map(() => site),
    site,
    // Code in the page can act on a hidden element, and Datagrok's tests do so with icons that show on hover.
    use: {
      method: 'find',
      action,
      reads: action === 'read' ? 'anything' : 'presence',
      purpose,
      anchorName,
      needsVisible: false,
    },
    needsElement: true,
    handsOver: true,
    timeout,
    async run({ chain = links, outlook, timeout: ms = timeout }) {
      if (outlook !== 'found') {
        await driver.waitFor(chain, 'attached', ms);
        if ((await driver.evaluateAll(chain, COUNT, null)) === 0) throw new Error('nothing matches');
      }
      return { selector: selectorOf(chain) };
    },
  };
  return lookUp(scope, call).catch((error) => {
    const refusal = refusalOf(error);
    if (!refusal) return {};
    const { reason, caseId, details } = errorFor(refusal);
    return { refusal: { message: describe(refusal), reason, caseId, details } };
  });
}
