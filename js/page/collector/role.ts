// ARIA roles, as Playwright's getByRole sees them.
import { byId, dom, table, wordSet } from './dom.js';

const VALID = wordSet(`alert alertdialog application article banner blockquote button caption cell checkbox
  code columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis
  feed figure form generic grid gridcell group heading img insertion link list listbox listitem log main mark
  marquee math meter menu menubar menuitem menuitemcheckbox menuitemradio navigation none note option
  paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox
  separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term
  textbox time timer toolbar tooltip tree treegrid treeitem`);

const BY_TAG = table<string>();
for (const pair of `article aside:complementary blockquote button caption code datalist:listbox dd:definition
  del:deletion details:group dfn:term dialog dt:term em:emphasis fieldset:group figure h1:heading h2:heading
  h3:heading h4:heading h5:heading h6:heading hr:separator html:document ins:insertion li:listitem main mark
  math menu:list meter nav:navigation ol:list optgroup:group option output:status p:paragraph
  progress:progressbar search strong sub:subscript sup:superscript svg:img table tbody:rowgroup
  textarea:textbox tfoot:rowgroup thead:rowgroup time tr:row ul:list`.split(/\s+/)) {
  const parts = pair.split(':');
  BY_TAG[parts[0]!] = parts[1] ?? parts[0];
}

const BY_INPUT_TYPE = table({
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: '',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  submit: 'button',
});

const SECTIONING =
  'article:not([role]),aside:not([role]),main:not([role]),nav:not([role]),section:not([role]),' +
  '[role=article],[role=complementary],[role=main],[role=navigation],[role=region]';
const NAMED = '[aria-label],[aria-labelledby]';
const CANNOT_BE_PRESENTATION =
  `${NAMED},[aria-describedby],[aria-controls],[aria-live],[aria-owns],[aria-current],[tabindex],` +
  'a[href],:is(button,input,select,textarea):enabled';
const INHERITS_PRESENTATION = wordSet('li dd dt tbody thead tfoot tr td th');
const PASSES_PRESENTATION_ON = wordSet('ul ol dl table tbody thead tfoot tr');

function inputRole(input: HTMLInputElement): string {
  const list = dom().attribute(input, 'list');
  const suggestions = list ? byId(input, list) : null;
  const role = BY_INPUT_TYPE[input.type];
  if (role !== undefined) return role;
  if (suggestions && dom().tag(suggestions) === 'datalist') return 'combobox';
  return input.type === 'search' ? 'searchbox' : 'textbox';
}

function headerCellRole(cell: Element): string {
  const scope = dom().attribute(cell, 'scope') ?? '';
  if (/^(col|row)/.test(scope)) return scope[0] === 'c' ? 'columnheader' : 'rowheader';
  const isData = (other: Element | null) =>
    other !== null && dom().tag(other) === 'td' && dom().first(other) !== null;
  return isData(cell.nextElementSibling) || isData(cell.previousElementSibling)
    ? 'rowheader'
    : 'columnheader';
}

function implicitRole(element: Element, tag: string): string {
  const { attribute, closest, matches } = dom();
  switch (tag) {
    case 'a':
    case 'area':
      return attribute(element, 'href') === null ? '' : 'link';
    case 'footer':
      return closest(element, SECTIONING) ? '' : 'contentinfo';
    case 'header':
      return closest(element, SECTIONING) ? '' : 'banner';
    case 'form':
      return matches(element, NAMED) ? 'form' : '';
    case 'section':
      return matches(element, NAMED) ? 'region' : '';
    case 'img':
      return attribute(element, 'alt') === '' && !matches(element, `[title],${CANNOT_BE_PRESENTATION}`)
        ? 'presentation'
        : 'img';
    case 'input':
      return inputRole(element as HTMLInputElement);
    case 'select': {
      const select = element as HTMLSelectElement;
      return select.multiple || select.size > 1 ? 'listbox' : 'combobox';
    }
    case 'td': {
      const owner = closest(element, 'table');
      return owner && explicitRole(owner).endsWith('grid') ? 'gridcell' : 'cell';
    }
    case 'th':
      return headerCellRole(element);
    default:
      return BY_TAG[tag] ?? '';
  }
}

function explicitRole(element: Element): string {
  const roles = dom().attribute(element, 'role');
  if (!roles) return '';
  for (const role of roles.split(' ')) if (VALID[role]) return role;
  return '';
}

const isPresentation = (role: string) => role === 'none' || role === 'presentation';

function inheritsPresentation(element: Element): boolean {
  const parent = dom().parent(element);
  if (!parent || !PASSES_PRESENTATION_ON[dom().tag(parent)]) return false;
  const role = explicitRole(parent);
  if (isPresentation(role)) return !dom().matches(parent, CANNOT_BE_PRESENTATION);
  return INHERITS_PRESENTATION[dom().tag(parent)] === true && inheritsPresentation(parent);
}

/** The element's role, or '' if it has none. */
export function roleOf(element: Element, tag: string): string {
  const explicit = explicitRole(element);
  if (explicit && !(isPresentation(explicit) && dom().matches(element, CANNOT_BE_PRESENTATION)))
    return explicit;
  return INHERITS_PRESENTATION[tag] && inheritsPresentation(element)
    ? 'presentation'
    : implicitRole(element, tag);
}
