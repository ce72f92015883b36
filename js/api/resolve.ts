// `healing.resolve` and `healing.anchor`.
import { checkLookUp, DEFAULT_TIMEOUT_MS, demand, isText } from '../arguments.js';
import { CallSite } from '../flow/call-site.js';
import { COUNT, type LocatorCall, type Plan } from '../flow/call.js';
import { refusalOf } from '../flow/explain.js';
import { lookUp } from '../look-up.js';
import { currentScope } from '../flow/scope.js';
import type { Action, Link, Purpose } from '../generated/messages.js';
import { adapterFor } from './adapters.js';
import { errorFor, unjudgedError } from './error.js';

export interface ResolveOptions {
  /** Files the fingerprint under this name, whatever the selector. Passwords heal only this way. */
  anchorName?: string;
  /** What the test will do with the element. The default is `click`. */
  action?: Action;
  purpose?: Purpose;
  /** Bounds the whole look-up, in ms. The resolver gets at least one try. The default is 5000. */
  timeout?: number;
}

class Missing extends Error {}

export async function resolve(
  target: unknown,
  selector: string | undefined,
  options: ResolveOptions,
): Promise<any> {
  checkLookUp(options);
  const { anchorName, action = 'click', purpose = 'normal', timeout = DEFAULT_TIMEOUT_MS } = options;
  demand(isText(selector) || (selector === undefined && !!anchorName), 'selector', selector, 'a selector');

  const adapter = adapterFor(target);
  const driver = adapter.driverOf(target);
  const links: Link[] = selector === undefined ? [] : [{ kind: 'selector', selector }];
  const site = new CallSite();
  const ownTimeout = Math.max(timeout, 1);

  async function run({ chain = links, outlook, isSecret, timeout: ms = ownTimeout }: Plan): Promise<unknown> {
    if (outlook !== 'found') {
      if (chain.length === 0) throw new Missing();
      await driver.waitFor(chain, 'attached', ms);
      const count = await driver.evaluateAll(chain, COUNT, undefined);
      if (count === 0 || (count > 1 && outlook === 'refused')) throw new Missing();
    }
    return adapter.handOver(target, chain, !!isSecret || purpose === 'auth');
  }

  const scope = currentScope();
  const needsVisible = action !== 'read' && action !== 'assert';
  const use = {
    method: anchorName ? 'anchor' : 'resolve',
    action,
    reads: action === 'read' ? ('anything' as const) : ('presence' as const),
    purpose,
    anchorName,
    needsVisible,
  };
  const origins = links.map(() => site);
  const call: LocatorCall<unknown> = {
    driver,
    links,
    origins,
    site,
    use,
    strict: true,
    needsElement: true,
    handsOver: true,
    timeout: ownTimeout,
    run,
  };
  try {
    return await (scope ? lookUp(scope, call) : run({}));
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    const refusal = refusalOf(error);
    const why =
      scope && scope.options.mode !== 'off'
        ? 'it is ignored, or the page could not be read'
        : 'healing is off, or this is outside `healing.test`';
    throw refusal ? errorFor(refusal) : unjudgedError(selector ?? '', anchorName ?? null, why);
  }
}
