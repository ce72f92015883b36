// What the suites of JupyterLab and its extensions share: a source release, Galata and a server.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pythonWith } from '../python.mjs';
import { run } from './command.mjs';

/**
 * Unpacks one folder of a source release on PyPI.
 * @param {string} requirement such as `jupyterlab==4.0.13`
 * @param {string} path the folder's path in the release
 * @param {string} target
 */
export function unpackSource(requirement, path, target) {
  // pip reads a source release's metadata with its build tools.
  const python = pythonWith('hatchling', 'hatch-jupyter-builder', 'hatch-nodejs-version');
  const download = '-m pip download --quiet --no-deps --no-build-isolation --no-binary :all:'.split(' ');
  run([python, ...download, requirement], { cwd: target, env: { SKIP_JUPYTER_BUILDER: '1' } });
  const archive = readdirSync(target).find((name) => name.endsWith('.tar.gz'));
  run(['tar', 'xzf', archive, '--strip-components=1', `${archive.replace('.tar.gz', '')}/${path}`], {
    cwd: target,
  });
  rmSync(join(target, archive));
}

const SETTINGS = `from jupyterlab.galata import configure_jupyter_server
configure_jupyter_server(c)
c.ServerApp.ip, c.ServerApp.allow_root = "127.0.0.1", True
c.FileContentsManager.delete_to_trash = False
c.LabApp.news_url, c.LabApp.extension_manager = None, "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
`;

/**
 * A server that remembers nothing of an earlier run.
 * @param {string[]} requirements
 * @returns {import('./workspace.mjs').Release['server']}
 */
export const jupyterServer =
  (...requirements) =>
  (folder, port) => {
    const cwd = join(folder, 'server');
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(join(cwd, 'files'), { recursive: true });
    writeFileSync(join(cwd, 'settings.py'), SETTINGS);
    return {
      command: `"${pythonWith(...requirements)}" -m jupyterlab --config settings.py --port ${port}`,
      cwd,
      env: {
        JUPYTER_CONFIG_DIR: join(cwd, 'config'),
        JUPYTER_DATA_DIR: join(cwd, 'data'),
        JUPYTERLAB_GALATA_ROOT_DIR: join(cwd, 'files'),
      },
    };
  };

/** Galata's own defaults for the browser. */
export const GALATA_USE = {
  viewport: { width: 1024, height: 768 },
  permissions: ['clipboard-read', 'clipboard-write'],
};
