// Replaces methods of a runner's classes, in a way that the runner's own calls pass through.

export type Method = (this: any, ...args: any[]) => any;

const patched = new WeakMap<object, Set<string>>();
const originals = new WeakMap<Method, unknown>();
let depth = 0;

/**
 * Makes calls that are not the test's own. A runner's methods call one another before their first
 * `await`, so a counter is enough to tell the outer call from the inner ones.
 */
export function directly<Result>(work: () => Result): Result {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

/** Gives the test's calls of a method to `around`, once however often it is asked. Missing methods are skipped. */
export function patch(
  prototype: object,
  name: string,
  around: (self: any, args: any[], call: (self: unknown, args: unknown[]) => any) => unknown,
): void {
  const original: unknown = Reflect.get(prototype, name);
  const names = patched.get(prototype) ?? new Set();
  if (typeof original !== 'function' || names.has(name)) return;
  patched.set(prototype, names.add(name));
  // Not `apply`: in a linked install, source maps would give the runner's frame that name in errors.
  const call = (self: unknown, args: unknown[]) => directly(() => original.bind(self)(...args));
  const replacement: Method = function (...args) {
    return depth > 0 ? original.apply(this, args) : around(this, args, call);
  };
  Object.defineProperties(replacement, {
    name: { value: original.name },
    length: { value: original.length },
  });
  originals.set(replacement, original);
  Object.defineProperty(prototype, name, { value: replacement, writable: true, configurable: true });
}

/**
 * Keeps a patched method off the stack of the runner's own calls. Playwright names the call in an error
 * by that stack, and `locator.click` would become `frame.click`.
 */
export function stepAside(prototype: object, name: string): void {
  const replacement: Method | undefined = Object.getOwnPropertyDescriptor(prototype, name)?.value;
  const original = replacement && originals.get(replacement);
  if (!original) return;
  Object.defineProperty(prototype, name, {
    get: () => (depth > 0 ? original : replacement),
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  });
}

/** The prototype from which `instance` inherits a method. */
export function ownerOf(instance: object, name: string): object {
  const prototype = Object.getPrototypeOf(instance);
  return Object.hasOwn(prototype, name) ? prototype : ownerOf(prototype, name);
}
