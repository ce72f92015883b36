// JupyterLab, across the release in which its toolbar buttons became web components.
import { GALATA_USE, jupyterServer, unpackSource } from '../jupyter.mjs';

/** @type {(version: string, galata: string) => import('../workspace.mjs').Release} */
export const release = (version, galata) => ({
  version,
  dependencies: { '@jupyterlab/galata': galata },
  server: jupyterServer(`jupyterlab==${version}`),
});

/** The smallest files in which the maintainers changed a selector, up to 25 tests, but for the debugger's. */
const FILES = ['toc', 'notebook-replace', 'notebook-toolbar', 'notification'];

/** @type {import('../stages.mjs').Project} */
export default {
  title: 'JupyterLab',
  name: 'jupyterlab',
  port: 18_892,
  old: release('4.0.13', '5.0.13'),
  new: release('4.1.8', '5.1.8'),
  unpackTests: (target) => unpackSource('jupyterlab==4.0.13', 'galata/test/jupyterlab', target),
  config: { testMatch: FILES.map((name) => `${name}.test.ts`), use: GALATA_USE },
  // These check nothing but screenshots.
  leaveOut: 'Notebook Toolbar',
  sample: ['Replace on markdown', 'act on owner widget', 'stop the highlight', 'Toggle list'],
  key: [
    [
      'button[data-command="notebook:insert-cell-below"]',
      'jp-button[data-command="notebook:insert-cell-below"]',
    ],
    ['button[data-command="toc:display-numbering"]', 'jp-button[data-command="toc:display-numbering"]'],
    ['button[title="Next Match"]', 'button[title^="Next Match"]'],
    ['button[title="Hide notifications"]', 'jp-button[title="Hide notifications"]'],
  ],
};
