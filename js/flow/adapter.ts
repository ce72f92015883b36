// What the core API needs from a browser library.
import type { Link } from '../generated/messages.js';
import type { Driver } from './call.js';

export interface Adapter {
  /** Whether `target` is a page or a frame of this library. */
  owns(target: object): boolean;
  /** Also makes sure that what the test types on that page is noted. */
  driverOf(target: any): Driver;
  /** Makes the page's own methods heal. */
  attach(target: any): void;
  /** What the test gets for an element that is there: a locator or a handle. */
  handOver(target: any, chain: Link[], isSecret: boolean): unknown;
}
