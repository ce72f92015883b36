import { actions, button, card, columns, hint, report, result, wrongAction } from '../shell/components.js';
import { fill, h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { drift, reordered, unlessGone } from '../shell/state.js';

const stored = h('div', hint('Nothing yet.'));

/** @param {string} id @param {string} label @param {string} accept @param {(event: Event) => void} onchange */
function picker(id, label, accept, onchange) {
  const input = h(`input#${id}`, { type: 'file', hidden: true, 'aria-label': label, accept, onchange });
  const opener = button('', label, { onclick: () => input.click() });
  return drift([opener, input], h('div.ui-dropzone', input, opener));
}

/** @param {{ target: HTMLInputElement }} event */
function keep({
  target: {
    files: [file],
  },
}) {
  if (!file) return;
  const link = { href: URL.createObjectURL(file), download: file.name };
  fill(stored, h(drift('a#fetch-back', 'a#attachment-link'), link, 'Download your copy'));
  report(`Received ${file.size} bytes`);
}

showPage(
  columns(
    card(
      'Send a file',
      hint('The file stays in this browser.'),
      actions(
        reordered(
          unlessGone(
            picker(drift('document-file', 'attachment-input'), 'Attach a document', '.txt,.csv,.pdf', keep),
          ),
          picker(
            drift('avatar-file', 'photo-input'),
            'Change your photo',
            'image/*',
            wrongAction('changed the photo'),
          ),
        ),
      ),
    ),
    card('Stored', stored),
  ),
  result,
);
