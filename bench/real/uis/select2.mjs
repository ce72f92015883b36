import { kept } from '../labels.mjs';

/** @type {(names: string[], chosen?: string[]) => string} */
const options = (names, chosen = []) =>
  names.map((name) => `<option${chosen.includes(name) ? ' selected' : ''}>${name}</option>`).join('');

const body = `<form>
<div class="field"><label for="goods">Goods</label> <select id="goods" multiple>${options(['Barley', 'Cocoa', 'Flax', 'Rice'], ['Barley', 'Cocoa', 'Rice'])}</select></div>
<div class="field"><label for="carrier">Carrier</label> <select id="carrier"><option></option>${options(['Rail', 'Road', 'Sea'], ['Sea'])}</select></div>
<div class="field"><label for="origin">Origin</label> <select id="origin"><option></option>${options(['Ghent', 'Turin'], ['Ghent'])}</select></div>
<div class="field"><label for="terms">Terms</label> <select id="terms"><option></option>${options(['Prepaid', 'On delivery'])}</select></div>
<div class="field"><label for="port">Destination</label> <select id="port"><option></option>
<optgroup label="Europe">${options(['Ghent', 'Riga'])}</optgroup><optgroup label="Africa">${options(['Dakar', 'Tunis'])}</optgroup></select></div>
</form>`;

/** @type {(version: string, assets: string[]) => import('../freeze.mjs').Release} */
const release = (version, assets) => ({
  packages: { select2: version, jquery: '2.2.4' },
  assets: ['jquery/dist/jquery.min.js', ...assets.map((path) => `select2/${path}`)],
  body,
  prepare: (page) =>
    page.evaluate(() => {
      $('select').select2({ width: '320px', placeholder: 'Choose', allowClear: true });
      $('#port').select2('open');
    }),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'select2-shipment',
  license: 'Apache-2.0 AND MIT',
  before: release('3.5.1', ['select2.css', 'select2.js']),
  after: release('4.0.13', ['dist/css/select2.css', 'dist/js/select2.js']),
  labels: [
    ...['Barley', 'Cocoa', 'Rice'].map((name) => [
      `remove-${name}`,
      'click',
      `.select2-search-choice:has-text("${name}") a`,
      `[title=${name}] .select2-selection__choice__remove`,
    ]),
    ['tag-Cocoa', 'read', '.select2-search-choice:has-text("Cocoa")', 'li[title=Cocoa]'],
    ['add-goods', 'type', '#s2id_goods input', '#goods + span input'],
    ...['carrier', 'origin', 'terms', 'port'].map((id) => [
      `open-${id}`,
      'click',
      `#s2id_${id} .select2-choice`,
      `#${id} + span .select2-selection`,
      `#${id} + span`,
    ]),
    ...['carrier', 'origin'].flatMap((id) => [
      [`value-${id}`, 'read', `#s2id_${id} .select2-chosen`, `#select2-${id}-container`],
      [`clear-${id}`, 'click', `#s2id_${id} abbr`, `#${id} + span .select2-selection__clear`],
    ]),
    ['placeholder-terms', 'read', '#s2id_terms .select2-chosen', '#select2-terms-container'],
    ['search', 'type', '#select2-drop input', '.select2-dropdown input'],
    [
      'group-Africa',
      'read',
      '.select2-result-label:text("Africa")',
      '.select2-results__group:text("Africa")',
    ],
    ...['Ghent', 'Riga', 'Tunis'].map((name) =>
      kept(`choose-${name}`, 'click', `[role=option]:text-is("${name}")`),
    ),
  ],
};
