// The green suite that both runners run: ten tests of twenty actions, each on a locator of its own.
import { controlNames, shopPage, useOf } from '../shop-page.mjs';

const [TESTS, ACTIONS_PER_TEST, ELEMENTS] = [10, 20, 2_000];

export function suitePlan() {
  const names = controlNames(TESTS * ACTIONS_PER_TEST);
  return Array.from({ length: TESTS }, (_, test) => {
    const controls = names.slice(test * ACTIONS_PER_TEST, (test + 1) * ACTIONS_PER_TEST);
    const steps = controls.map((id, index) => ({ selector: `#${id}`, use: useOf(index) }));
    return { title: `order ${test + 1}`, html: shopPage({ elements: ELEMENTS, controls }), steps };
  });
}
