// Programs and scripts that were written against a release keep working. `released.txt` has one line for
// each released name, and new names may be added freely. Never remove a line; at a release, add the new
// ones with `RELEASE=1 npm test -- surface`.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkout, Project } from '../support/project.mjs';
import { commandsOf, exportsOf, playgroundRoutes, schemas } from './declared.mjs';
import { runsOf } from './observed.mjs';

const RELEASED = new URL('released.txt', import.meta.url);

test('every released export, command, flag, config key, JSON key, exit code and route is still there', async () => {
  const project = new Project();
  const parts = await Promise.all([
    exportsOf(project),
    commandsOf(project),
    schemas(),
    playgroundRoutes(),
    runsOf(),
  ]);
  const today = new Set(parts.flat());
  const released = readFileSync(RELEASED, 'utf8').match(/.+/g) ?? [];
  if (process.env.RELEASE)
    writeFileSync(RELEASED, `${[...new Set([...released, ...today])].sort().join('\n')}\n`);
  assert.ok(released.length > 0);
  assert.deepEqual(
    released.filter((line) => !today.has(line)),
    [],
  );
});

test('a program that uses every released type and argument still compiles', async () => {
  const compilerOptions = {
    module: 'node16',
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: ['node'],
  };
  const project = new Project({
    'program.mts': readFileSync(new URL('program.mts', import.meta.url), 'utf8'),
    'tsconfig.json': { compilerOptions, files: ['program.mts'] },
  });
  const { status, stdout } = await project.node([join(checkout, 'node_modules/typescript/bin/tsc')]);
  assert.deepEqual([stdout, status], ['', 0]);
});
