// Rewrites the JSON Schemas from the Rust types.
import { run } from './shell.mjs';

run('cargo', ['test', '--workspace', '--test', 'schemas'], { UPDATE_SCHEMAS: '1' });
