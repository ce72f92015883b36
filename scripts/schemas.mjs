// Rewrites the JSON Schemas from the Rust types.
import { run } from './shell.mjs';

run('cargo', ['test', '--workspace', '--bins', '--test', 'schemas', 'published_schemas'], {
  UPDATE_SCHEMAS: '1',
});
