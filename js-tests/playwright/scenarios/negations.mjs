// Negated assertions that fail without their element are checks like any other.
const box = (id, more = '') => `<h1>Kiln</h1><label><input type=checkbox id=${id} ${more}> Vent</label>`;
const note = (id, text) => `<h1>Kiln</h1><p id=${id}>${text}</p>`;
const isOff = ({ page, expect }) => expect(page.locator('#vent')).not.toBeChecked();
const isCalm = ({ page, expect }) => expect(page.locator('#state')).not.toHaveText('Too hot');
const pots = (name) => `<h1>Kiln</h1><ul><li class=${name}>Mug<li class=${name}>Jug</ul>`;

export default [
  { title: 'not.toBeChecked heals', green: box('vent'), later: box('kiln-vent'), test: isOff, heals: true },
  {
    title: 'not.toBeChecked still fails on a box that is checked',
    green: box('vent'),
    later: box('kiln-vent', 'checked'),
    test: isOff,
    fails: /not\.toBeChecked/,
    after: 1,
  },
  {
    title: 'not.toHaveText heals to the text that green runs saw',
    green: note('state', 'Cooling'),
    later: note('kiln-state', 'Cooling'),
    test: isCalm,
    heals: true,
  },
  {
    title: 'not.toHaveText does not heal to another text',
    green: note('state', 'Cooling'),
    later: note('kiln-state', 'Overheated'),
    test: isCalm,
    fails: 'needs_review',
    rule: 'not-as-recorded',
  },
  {
    title: 'not.toHaveCount(0) heals',
    green: pots('pot'),
    later: pots('kiln-pot'),
    test: ({ page, expect }) => expect(page.locator('.pot')).not.toHaveCount(0),
    heals: true,
  },
  {
    title: 'not.toHaveCount(1) passes on nothing, as it does without us',
    green: pots('pot'),
    later: pots('kiln-pot'),
    test: ({ page, expect }) => expect(page.locator('.pot')).not.toHaveCount(1),
    passes: true,
  },
];
