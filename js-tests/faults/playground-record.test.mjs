import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { checkout, Project } from '../support/project.mjs';

test("a recording that fails leaves the playground's registry as it was", async () => {
  const registry = { 'elements.spec.mjs.json': 'recorded before' };
  const project = new Project({ 'registry/elements.spec.mjs.json': registry['elements.spec.mjs.json'] });
  const filter = (path) => !['.self-heal', 'test-results'].includes(basename(path));
  cpSync(join(checkout, 'playground'), project.path('playground'), { recursive: true, filter });
  symlinkSync(join(checkout, 'dist'), project.path('dist'));
  project.write({ 'playground/suite/playwright.config.mjs': "throw new Error('no browser today');" });

  const { status, stderr } = await project.node(['playground/suite/run.mjs', '--record']);
  assert.match(stderr, /Playwright did not run[^]*no browser today/);
  assert.deepEqual([status, project.files('registry')], [2, registry]);
});
