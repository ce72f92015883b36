// Filters the report's cards, copies its commands and zooms its pictures.
const PAGE_SIZE = 100;
const form = document.getElementById('filters');
const more = document.getElementById('more');
const cards = [...document.querySelectorAll('.card')];
/** @type {string[]} */
const texts = [];
let limit = PAGE_SIZE;

/**
 * What a card says about its own locator, without the advice that many cards share.
 * @param {number} index
 */
function textOf(index) {
  const parts = () => [
    ...cards[index].querySelectorAll('.head > *, .why, .change > :not(.other) dd, .diff, .tested, .page'),
  ];
  texts[index] ??= [cards[index].dataset.package, ...parts().map((part) => part.textContent)]
    .join(' ')
    .toLowerCase();
  return texts[index];
}

/** Each status counts what choosing it would show. */
function show() {
  const wanted = Object.fromEntries(new FormData(form));
  const words = wanted.text.toLowerCase().split(/\s+/).filter(Boolean);
  /** @type {Record<string, number>} */
  const counts = {};
  let count = 0;
  cards.forEach((card, index) => {
    const { status } = card.dataset;
    const fitsRest =
      (!wanted.package || wanted.package === card.dataset.package) &&
      words.every((word) => textOf(index).includes(word));
    for (const key of fitsRest ? ['', status] : []) counts[key] = (counts[key] ?? 0) + 1;
    const fits = fitsRest && ['', status].includes(wanted.status);
    count += Number(fits);
    card.toggleAttribute('hidden', !fits || count > limit);
  });
  for (const choice of form.querySelectorAll('[name=status]'))
    choice.parentElement.querySelector('b').textContent = counts[choice.value] ?? 0;
  document.getElementById('count').value = `${count} of ${cards.length}`;
  document.getElementById('none').hidden = count > 0;
  document.getElementById('clear').hidden = !Object.values(wanted).some(Boolean);
  more.hidden = count <= limit;
  more.textContent = `Show more (${count - limit} left)`;
}

function clear() {
  form.reset();
  show();
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const code = button.previousElementSibling;
  // A page that is served without HTTPS has no clipboard, so the text is also selected.
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Selected';
  }
  document.getElementById('said').value = `${button.textContent}: ${code.textContent}`;
  button.addEventListener('blur', () => (button.textContent = 'Copy'), { once: true });
}

/** @param {HTMLButtonElement} button */
function zoom(button) {
  const picture = button.closest('figure').querySelector('svg');
  const isClose = button.ariaPressed !== 'true';
  picture.setAttribute('viewBox', isClose ? picture.dataset.close : picture.dataset.wide);
  button.ariaPressed = String(isClose);
}

/** @param {HTMLDetailsElement} card */
function reveal(card) {
  limit = Math.max(limit, cards.indexOf(card) + 1);
  clear();
  card.open = true;
  card.querySelector('summary').focus();
  card.scrollIntoView();
}

form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', () => {
  limit = PAGE_SIZE;
  show();
});
form.addEventListener('keydown', (event) => event.key === 'Escape' && clear());
more.addEventListener('click', () => {
  limit += 5 * PAGE_SIZE;
  show();
});
document.addEventListener('click', (event) => {
  const control = event.target.closest('button, a');
  if (control?.matches('.copy')) copy(control);
  if (control?.matches('.zoom')) zoom(control);
  if (control?.matches('.clear')) {
    clear();
    form.elements.text.focus();
  }
  if (control?.matches('.to-card')) {
    event.preventDefault();
    reveal(document.querySelector(control.hash));
  }
});
if (matchMedia('(width < 640px)').matches) document.querySelectorAll('.zoom').forEach(zoom);
show();
