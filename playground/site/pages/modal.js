import { actions, button, card, columns, hint, report, result, wrongAction } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showPage } from '../shell/layout.js';
import { query, unlessGone } from '../shell/state.js';

const LONGEST_RANDOM_DELAY_MS = 400;

const log = h('ol#log');
const note = (/** @type {string} */ text) => log.append(h('li', text));

/**
 * @param {string} id
 * @param {{ role?: string, title: string, text: string, close: string, onclose?: () => void }} content
 */
function openDialog(id, { role = 'dialog', title, text, close, onclose }) {
  const opener = document.activeElement;
  const onclick = () => {
    backdrop.remove();
    removeEventListener('keydown', holdFocus);
    opener.focus();
    note(`Closed “${title}”`);
    onclose?.();
  };
  const holdFocus = (/** @type {KeyboardEvent} */ event) => {
    if (backdrop !== document.body.lastElementChild || !['Tab', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Tab') closer.focus();
    else onclick();
  };
  const closer = button('.close', close, { onclick });
  const attributes = { role, 'aria-modal': 'true', 'aria-label': title, tabindex: -1 };
  const dialog = h(`div${id}`, attributes, h('h2', title), hint(text), actions(closer));
  const backdrop = h(
    'div.backdrop',
    { onclick: (event) => event.target === backdrop && note('Blocked a click') },
    dialog,
  );
  document.body.append(backdrop);
  addEventListener('keydown', holdFocus);
  // Not its button, which a key that was meant for the page would press.
  dialog.focus();
}

const openPromotion = () =>
  openDialog('#promo', {
    title: 'Spring sale',
    text: 'Ten per cent off all inks with the code SPRING.',
    close: 'No thanks',
  });

const OTHER_DIALOGS = {
  confirm: {
    role: 'alertdialog',
    title: 'Replace your basket?',
    text: 'Your saved basket would be lost.',
    close: 'Replace',
    onclose: wrongAction('answered a confirmation'),
  },
  error: {
    role: 'alertdialog',
    title: 'Out of stock',
    text: 'The item could not be added.',
    close: 'Close',
    onclose: wrongAction('closed an error'),
  },
  survey: {
    title: 'Quick survey',
    text: 'Do you have two minutes for us?',
    close: 'Not now',
    onclose: wrongAction('closed a dialog that is not listed'),
  },
};

function interrupt() {
  const [dialog, promo] = [query.get('dialog'), query.get('promo')];
  if (Object.hasOwn(OTHER_DIALOGS, dialog)) openDialog(`#${dialog}`, OTHER_DIALOGS[dialog]);
  else if (promo === 'always') openPromotion();
  else if (promo === 'hover') next.addEventListener('pointerover', openPromotion, { once: true });
  else if (promo !== 'never' && Math.random() < 0.5)
    setTimeout(openPromotion, Math.random() * LONGEST_RANDOM_DELAY_MS);
}

let reservations = 0;
const next = button('#reserve', 'Reserve', {
  primary: true,
  onclick: () => report(`Reservations: ${++reservations}`),
});
const add = () => {
  note('Added to the basket');
  interrupt();
};

showPage(
  columns(
    card(
      'Walnut pen tray',
      hint('Add it to the basket, then reserve it.'),
      actions(button('#add', 'Add to basket', { onclick: add }), unlessGone(next)),
    ),
    card('Log', hint('Closed dialogs and blocked clicks are listed here.'), log),
  ),
  result,
);
