// Makes the TypeScript types of the Rust data from its schema.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { root } from './shell.mjs';

/** Beside a `$ref`, any other key would make the generator copy the type under a numbered name. */
function bareReferences(_key, value) {
  const only = value?.allOf?.length === 1 && !value.properties ? value.allOf[0] : value;
  return only?.$ref && !value.properties ? { $ref: only.$ref } : value;
}

export async function writeTypes() {
  const folder = join(root, 'js/generated');
  const schema = JSON.parse(readFileSync(join(folder, 'messages.schema.json'), 'utf8'), bareReferences);
  const bannerComment = '// Generated from messages.schema.json by scripts/types.mjs.';
  const types = await compile(schema, 'Messages', { additionalProperties: false, bannerComment });
  writeFileSync(join(folder, 'messages.ts'), types);
}
