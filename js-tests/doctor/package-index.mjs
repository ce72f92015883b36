// A Python package index on loopback, with wheels that are made on the spot.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { throwawayFolder } from '../support/executable.mjs';
import { serveJson } from '../support/loopback.mjs';

const BUILD = `
import json, sys, zipfile
for file, (name, version, needs) in json.loads(sys.argv[1]).items():
    info = f"{name}-{version}.dist-info"
    requires = "".join(f"Requires-Dist: {need}\\n" for need in needs)
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr(f"{name}.py", f"ORIGIN = '{version} {sys.argv[2]}'")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n{requires}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/RECORD", "")
`;

/**
 * Each release is a module whose `ORIGIN` is its version and `label`. `asked` lists the packages looked up.
 * @param {string} label
 * @param {string[]} releases Each has a name, a version and what it depends on, such as `shop 1.0 money`.
 */
export async function startIndex(label, releases) {
  const wheels = Object.fromEntries(
    releases.map((release) => {
      const [name, version, ...needs] = release.split(' ');
      return [`${name}-${version}-py3-none-any.whl`, [name, version, needs]];
    }),
  );
  const [cwd, asked] = [throwawayFolder(), []];
  execFileSync('python3', ['-c', BUILD, JSON.stringify(wheels), label], { cwd });
  const server = await serveJson(({ url }) => {
    const [, kind, name] = url.pathname.split('/');
    if (kind === 'files' && wheels[name]) return { body: readFileSync(join(cwd, name)) };
    asked.push(name);
    const files = Object.keys(wheels).filter((file) => file.startsWith(`${name.replaceAll('-', '_')}-`));
    const body = files.map((file) => `<a href="/files/${file}">${file}</a>`).join('\n');
    return { status: body ? 200 : 404, headers: { 'content-type': 'text/html' }, body };
  });
  return { url: `${server.url}/simple`, asked };
}
