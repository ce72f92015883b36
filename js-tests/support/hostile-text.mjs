/** Text that means something to a selector engine, a template, a shell or a terminal. */
export const HOSTILE_TEXTS = [
  `say "hi"`,
  `it's`,
  `both " and '`,
  'back\\slash\\',
  'a >> b >>> c',
  '"] , body [x="',
  ') :has( (',
  '`${process.exit(1)}`',
  '<img src=x onerror=alert(1)>',
  '@everyone',
  '\u001b[31mred',
  'two\nlines',
  'text=css=//',
  '订单 🧾 حفظ é',
];

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
