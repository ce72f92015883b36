// Jupyter Chat, an extension of JupyterLab in React, up to the last release before its side panel was redesigned.
import { GALATA_USE, jupyterServer, unpackSource } from '../jupyter.mjs';

/** @type {(version: string, galata: string, ...others: string[]) => import('../workspace.mjs').Release} */
const release = (version, galata, ...others) => ({
  version,
  dependencies: { '@jupyterlab/galata': galata },
  server: jupyterServer(`jupyterlab-chat==${version}`, ...others),
});

/** The releases of that time. pip finds no solution among later ones. */
const COLLABORATION = [
  'collaboration==4.2.0',
  'collaboration-ui==2.2.0',
  'docprovider==2.2.0',
  'server-ydoc==2.2.0',
].map((name) => `jupyter-${name}`);

/** The files in which the maintainers changed most selectors, up to 25 tests. */
const FILES = ['side-panel', 'send-message', 'message-toolbar'];

/** @type {import('../stages.mjs').Project} */
export default {
  title: 'Jupyter Chat',
  name: 'jupyter-chat',
  port: 18_893,
  old: release('0.6.0', '5.2.4', 'jupyterlab==4.2.7'),
  new: release('0.19.0', '5.5.1', 'jupyterlab==4.5.1', ...COLLABORATION),
  unpackTests: (target) => unpackSource('jupyterlab-chat==0.6.0', 'ui-tests/tests', target),
  config: { testMatch: FILES.map((name) => `${name}.spec.ts`), use: GALATA_USE },
  sample: [
    'cancel message edition',
    'using button',
    'no notebook',
    'panel should contain a toolbar',
    'should create a chat',
    'list existing chat$',
    'move to the main area',
  ],
  key: [
    ['.jp-lab-chat-sidepanel', '.jp-chat-sidepanel'],
    ['.jp-lab-chat-add', '.jp-chat-add'],
    ['.jp-lab-chat-open', '.jp-chat-open'],
    ['.jp-chat-rendermime-markdown', '.jp-chat-rendered-markdown'],
    ['.jp-chat-toolbar jp-button', '.jp-chat-toolbar button'],
    ['Cancel edition', 'Cancel editing'],
  ],
};
