// Seeded back-office pages, full of what tests check: states, amounts, records, fields, icons and links.
import { slug } from './page/reading.mjs';
import { STATES } from './page/states.mjs';

/** @import { Random } from '../random.mjs' */

const TOPICS = ['Sync', 'Invoice', 'Backup', 'Parcel', 'Listing', 'Import', 'Booking'];
const RECORDS = ['North Depot', 'Maple Yard', 'Riverside', 'East Wing', 'Quarry Road', 'Lakeview', 'Foundry'];
const FIELDS = ['Street', 'Town', 'Company', 'Contact', 'Region', 'Reference'];
const ICONS = {
  pencil: '270E',
  star: '2605',
  phone: '260E',
  mail: '2709',
  bell: '266A',
  flag: '2691',
  lock: '26BF',
  cloud: '2601',
};
const COLOURS = ['#d7f5dd', '#fbd5d5', '#fdf0c8', '#dbe7fb'];

const STYLE = `body{font:15px sans-serif;margin:20px} td,th{padding:4px 10px} .tab.current{font-weight:bold}
  .dot{display:inline-block;width:12px;height:12px} .error{color:#b00} .icon{font-style:normal} img{width:24px;height:24px}
  ${STATES.flatMap((group) => group.map((state, nth) => `.is-${state}{background:${COLOURS[nth]}}`)).join('')}
  ${Object.entries(ICONS)
    .map(([name, code]) => `.icon-${name}::before{content:"\\${code}"}`)
    .join('')}`;

const capital = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);

/** The attribute of the elements that tests are written for. */
const MARK = 'data-subject';

/** @param {Random} random */
function body(random) {
  const [topic, second, third] = random.shuffled(TOPICS);
  const [[state], [badge, otherBadge], [quiet], [colour]] = random.shuffled(STATES);
  const [records, fields, icons] = [RECORDS, FIELDS, Object.keys(ICONS).slice(0, 4)].map((it) =>
    random.shuffled(it),
  );
  const [amount, items, chosen] = [20 + random.below(70), 2 + random.below(7), random.below(3)];
  const mark = (/** @type {number} */ nth) => (nth === chosen ? MARK : '');
  const tab = (name, nth) =>
    `<button role=tab class="tab${nth === chosen ? ' current' : ''}" aria-selected=${nth === chosen} ${mark(nth)}>${name}</button>`;
  const row = (name, nth) => {
    const status = nth === chosen ? badge : otherBadge;
    return `<tr class=record data-site=${slug(name)}><td>${name}<td><span class="badge is-${status}" ${mark(nth)}>${capital(status)}</span>
      <td class=stock ${mark(nth)}>${11 + 7 * nth + items} in stock<td><a class=details href=/sites/${slug(name)} ${mark(nth)}>Details</a>
      <td><button class=restock data-testid=restock-${slug(name)} ${mark(nth)}>Restock</button>`;
  };
  const field = (name, nth) =>
    `<div class=field><label for=${slug(name)}>${name}</label> <input id=${slug(name)} name=${slug(name)} ${mark(nth)}>
      ${nth === chosen ? `<small class=error ${MARK}>Required</small>` : ''}</div>`;
  const tool = (name, nth) => `<button class=tool ${mark(nth)}><i class="icon icon-${name}"></i></button>`;
  return `<header><nav><a href=/home>Home</a> <a id=terms href=/legal/terms ${MARK}>Terms</a> <a href=/help>Help</a></nav>
    <span class=basket data-items=${items} ${MARK}>${items} items</span></header>
  <main><h1>${topic} overview</h1>
    <p role=status class="notice is-${state}" data-testid=${slug(topic)}-${state} ${MARK}>${topic} ${state}</p>
    <p>${second} <span id=${slug(second)}-${quiet} data-state=${quiet} ${MARK}>${capital(quiet)}</span></p>
    <p>${third} <span class="dot is-${colour}" ${MARK}></span> <img src=/pictures/${icons[3]}.svg alt="" ${MARK}></p>
    <div role=tablist>${['Summary', 'History', 'Members'].map(tab).join('')}</div>
    <div role=toolbar>${icons.slice(0, 3).map(tool).join('')}</div>
    <table><tbody><tr><th>Site<th>Status<th>Stock<th><th>${records.slice(0, 4).map(row).join('')}</table>
    <form><h2>Delivery</h2>${fields.slice(0, 3).map(field).join('')}
      <p>Total <b id=total ${MARK}>$${amount}.00</b></p>
      <button id=pay class=pay-button ${MARK}>Pay $${amount}.00</button> <button id=save-address ${MARK}>Save address</button></form></main>`;
}

/** @type {(name: string, random: Random) => import('./pages.mjs').Page} */
export function generatedPage(name, random) {
  const html = `<!doctype html><html lang=en><meta charset=utf-8><title>Depot</title><style>${STYLE}</style>${body(random)}`;
  // Marks in the page would tell the matcher which elements are tested.
  const tags = html.slice(html.indexOf('<header>')).match(/<[a-z][^>]*>/g);
  const paths = tags.flatMap((tag, nth) => (tag.includes(MARK) ? `(//body//*)[${nth + 1}]` : []));
  return { name, html: html.replaceAll(` ${MARK}`, ''), kind: 'generated', paths };
}
