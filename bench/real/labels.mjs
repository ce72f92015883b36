// Shorthand for the labels in uis/.

/**
 * A label whose selector finds the element in both releases.
 * @type {(id: string, action: string, selector: string) => import('./freeze.mjs').Label}
 */
export const kept = (id, action, selector) => [id, action, selector, selector];
