// The screenshot that goes with a snapshot, when `enableScreenshots` is on.
import type { Link } from '../generated/messages.js';
import { within } from './clock.js';
import type { Driver } from './errand.js';

/** A tab in the background, or one that waits for a font, may never give a screenshot. */
export const SCREENSHOT_MS = 3_000;

/**
 * A PNG of the viewport, or nothing if it might not show what the snapshot describes: masks are placed
 * by the snapshot's boxes. A frame gets none, since the page around it may cover it.
 */
export async function pictureOf(
  driver: Driver,
  chain: Link[],
  isPageUnchanged: () => Promise<boolean>,
): Promise<Uint8Array | undefined> {
  if (!driver.screenshot || chain.some(({ kind }) => kind === 'enterFrame')) return undefined;
  const png = await within(SCREENSHOT_MS, driver.screenshot()).catch(() => undefined);
  return png && (await isPageUnchanged()) ? png : undefined;
}
