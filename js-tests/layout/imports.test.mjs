// No import leads in a circle. The core's own test also holds its modules to the pipeline's order.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

function sources(folder, ending) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => ({ name, text: readFileSync(join(root, folder, name), 'utf8') }));
}

/** A path along `[from, to]` imports that comes back to its start, if there is one. */
function circleIn(imports) {
  const cleared = new Set();
  const follow = (name, path) => {
    if (path.includes(name)) return [...path.slice(path.indexOf(name)), name];
    if (cleared.has(name)) return undefined;
    for (const [from, to] of imports) {
      const circle = from === name && to !== name && follow(to, [...path, name]);
      if (circle) return circle;
    }
    cleared.add(name);
  };
  return imports.map(([from]) => follow(from, [])).find(Boolean);
}

test('a circle is found', () => {
  const imports = ['ab', 'bc', 'cd', 'db'].map((pair) => [...pair]);
  assert.deepEqual(circleIn(imports), ['b', 'c', 'd', 'b']);
});

test('the files of js/ import in no circle, types included', () => {
  const imports = sources('js', '.ts').flatMap(({ name, text }) =>
    [...text.matchAll(/['"](\.\.?\/[^'"]+)\.js['"]/g)].map(([, to]) => [
      name,
      `${join(dirname(name), to)}.ts`,
    ]),
  );
  assert.ok(imports.length > 100);
  assert.equal(circleIn(imports)?.join(' → '), undefined);
});

for (const crate of ['addon', 'cli'])
  test(`the modules of src/${crate} import in no circle`, () => {
    const imports = sources(`src/${crate}/src`, '.rs')
      .filter(({ name }) => !/(tests|fuzz)\.rs$/.test(name))
      .flatMap(({ name, text }) => {
        const paths = [...text.split('mod tests {')[0].matchAll(/\bcrate::(\w+|\{[^}]*\})/g)];
        const modules = paths.flatMap(([, path]) => path.match(/(?<!::)\b[a-z_]+/g) ?? []);
        return modules.map((to) => [name.split(sep)[0].replace('.rs', ''), to]);
      });
    assert.ok(imports.length > 0);
    assert.equal(circleIn(imports)?.join(' → '), undefined);
  });
