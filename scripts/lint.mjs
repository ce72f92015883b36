// Checks format, lints and types.
import { run } from './shell.mjs';
import { writeTypes } from './types.mjs';

run('cargo', ['fmt', '--all', '--check']);
run('npx', ['prettier', '--check', '--log-level', 'warn', '.']);
run('npx', ['oxlint', '--deny-warnings']);
await writeTypes();
run('npx', ['tsc', '--noEmit']);
run('cargo', ['clippy', '--workspace', '--all-targets', '--locked', '--', '-D', 'warnings']);
