// The screenshot that goes with a snapshot, when `enableScreenshots` is on.
import type { Link } from '../generated/messages.js';
import { within } from './clock.js';
import { entersAFrame, type Driver } from './call.js';

/**
 * A PNG of the viewport, or nothing if it might not show what the snapshot describes: masks are placed
 * by the snapshot's boxes. A frame gets none, since the page around it may cover it.
 */
export async function pictureOf(
  driver: Driver,
  chain: Link[],
  timeout: number,
  isPageUnchanged: () => Promise<boolean>,
): Promise<Uint8Array | undefined> {
  if (!driver.screenshot || entersAFrame(chain)) return undefined;
  const png = await within(timeout, driver.screenshot(timeout)).catch(() => undefined);
  return png && (await isPageUnchanged()) ? png : undefined;
}
