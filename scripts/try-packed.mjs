// Installs the tarballs of a folder into an empty project, and starts the command and the addon. It needs no browser.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { run } from './shell.mjs';

const folder = resolve(process.argv[2] ?? 'packed');
const project = mkdtempSync(join(tmpdir(), 'self-heal-try-'));
process.on('exit', () => rmSync(project, { recursive: true }));
writeFileSync(join(project, 'package.json'), '{}');
writeFileSync(join(project, 'try.js'), "console.log(require('self-heal').healing.audit.snapshot());");

const tarballs = readdirSync(folder).map((name) => join(folder, name));
run('npm', ['install', '--prefix', project, '--offline', '--no-audit', '--no-fund', ...tarballs]);
run(process.execPath, [join(project, 'node_modules/self-heal/dist/bin.js'), '--version']);
run(process.execPath, [join(project, 'try.js')]);
