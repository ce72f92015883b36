// Seeded before-and-after screens with what real releases seldom show side by side.
import { Random } from '../random.mjs';
import { render } from './markup.mjs';
import { components } from './scenes/components.mjs';
import { datagrok } from './scenes/datagrok.mjs';
import { shop } from './scenes/shop.mjs';
import { tables } from './scenes/tables.mjs';
import { toolbars } from './scenes/toolbars.mjs';
import { twins } from './scenes/twins.mjs';

const FAMILIES = { tables, twins, toolbars, components, shop, datagrok };

/**
 * @param {string} seed
 * @returns {import('../corpus.mjs').Screen[]}
 */
export function generateScreens(seed) {
  return Object.entries(FAMILIES).flatMap(([family, scenes]) =>
    Object.entries(scenes).map(([name, makeScene]) => {
      const scene = makeScene(new Random(`${seed}:${name}`));
      const [before, after] = [render(scene.before), render(scene.after)];
      const cases = Object.entries(scene.actions).map(([id, action]) => ({
        id,
        before: before.paths.get(id),
        after: after.paths.get(id) ?? null,
        also: after.wrappers.get(id) ?? [],
        action,
      }));
      const source = { package: `generated-${family}`, before: seed, after: seed, license: 'MIT' };
      return { name, before: before.html, after: after.html, source, labels: 'generated', cases };
    }),
  );
}
