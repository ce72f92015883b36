// Filters the report's cards, and shows them a page at a time.
const PAGE_SIZE = 100;
const form = document.getElementById('filters');
const more = document.getElementById('more');
const cards = [...document.getElementById('cards').children];
/** @type {string[]} */
const texts = [];
let limit = PAGE_SIZE;

/** @param {number} index */
function textOf(index) {
  const parts = () => [...cards[index].querySelectorAll('summary, .why, .change, .cases')];
  texts[index] ??= parts()
    .map((part) => part.textContent.toLowerCase())
    .join(' ');
  return texts[index];
}

function show() {
  const wanted = Object.fromEntries(new FormData(form));
  const words = wanted.text.toLowerCase().split(/\s+/).filter(Boolean);
  let count = 0;
  cards.forEach((card, index) => {
    const fits =
      card.dataset.outcome.includes(wanted.outcome) &&
      card.dataset.progress.includes(wanted.progress) &&
      ['', card.dataset.package].includes(wanted.package) &&
      words.every((word) => textOf(index).includes(word));
    count += Number(fits);
    card.toggleAttribute('hidden', !fits || count > limit);
  });
  document.getElementById('count').value = `${count} of ${cards.length}`;
  more.hidden = count <= limit;
}

form.addEventListener('submit', (event) => event.preventDefault());
form.addEventListener('input', () => {
  limit = PAGE_SIZE;
  show();
});
more.addEventListener('click', () => {
  limit += 5 * PAGE_SIZE;
  show();
});
show();
