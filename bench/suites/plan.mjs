// The green suite that both runners run: tests of twenty calls, each action on a locator of its own.
import { controlNames, nameOf, shopPage, useOf } from '../shop-page.mjs';

const CALLS_PER_TEST = 20;
const ROLES = { click: 'button', fill: 'textbox', check: 'checkbox' };

/**
 * By role, each action is followed by an assertion of what it did.
 * @typedef {{ by: 'css' | 'role', tests: number, elements: number }} Shape
 * @param {Shape} shape
 */
export function suitePlan({ by, tests, elements }) {
  const actions = by === 'role' ? CALLS_PER_TEST / 2 : CALLS_PER_TEST;
  const names = controlNames(tests * actions);
  return Array.from({ length: tests }, (_, test) => {
    const controls = names.slice(test * actions, (test + 1) * actions);
    const steps = controls.map((id, index) => {
      const use = useOf(index);
      return { id, use, ...(by === 'role' && { role: ROLES[use], name: nameOf(id, use) }) };
    });
    return { title: `order ${test + 1}`, html: shopPage({ elements, controls }), steps };
  });
}

/** @type {(html: string) => string} */
export const withClassAdded = (html) =>
  html.replace(/<(?!script|title)(\w+)([^>]*)>/g, (_, tag, rest) =>
    rest.includes('class="')
      ? `<${tag}${rest.replace('class="', 'class="v2 ')}>`
      : `<${tag} class="v2"${rest}>`,
  );
