// The classes, ids and attribute values that the style sheets name. One that is still styled was not renamed.
import { table } from './dom.js';
import { hash } from './text.js';

/** The same expression as in `snapshot/styled.rs`. */
const NAME =
  /([.#])((?:[\w-]|\\[^]|[^\0-\x7f])+)|\[\s*([\w-]+)\s*(?:[~|^$*]?=\s*(?:"([^"]*)"|'([^']*)'|([^\]\s]*)))?/g;
/** A development build of a utility framework has more, and most are of no use. */
const MAX_RULES = 50_000;

/** Reading every rule is slow, so a sheet is read again only when it has gained or lost one. */
let known: WeakMap<CSSStyleSheet, { rules: number; names: string }> | undefined;

/** A sheet from another origin may not be read. */
function rulesOf(sheet: CSSStyleSheet | null): CSSRuleList | undefined {
  try {
    return sheet?.cssRules;
  } catch {
    return undefined;
  }
}

function namesIn(sheet: CSSStyleSheet): string {
  const hashes = table<true>();
  let left = MAX_RULES;
  const read = (rules: CSSRuleList | undefined) => {
    for (let i = 0; rules && i < rules.length && left-- > 0; i++) {
      const rule = rules[i] as CSSStyleRule & CSSImportRule;
      const selector = rule.selectorText ?? '';
      for (let found = NAME.exec(selector); found; found = NAME.exec(selector)) {
        const name = found[2]?.replace(/\\([^])/g, '$1') ?? found[4] ?? found[5] ?? found[6] ?? found[3];
        hashes[hash(`${found[1] ?? '['}${name}`)] = true;
      }
      read(rule.styleSheet ? rulesOf(rule.styleSheet) : rule.cssRules);
    }
  };
  read(rulesOf(sheet));
  return Object.keys(hashes).join(',');
}

/** A hash of each name in the sheets of these documents and shadow roots, as a JSON array. */
export function styledNames(roots: DocumentOrShadowRoot[]): string {
  known ??= new WeakMap();
  const lists = table<true>();
  for (const { styleSheets, adoptedStyleSheets } of roots) {
    for (const sheets of [styleSheets, adoptedStyleSheets]) {
      for (let i = 0; i < (sheets?.length ?? 0); i++) {
        const sheet = sheets[i]!;
        const rules = rulesOf(sheet)?.length;
        if (!rules) continue;
        if (known.get(sheet)?.rules !== rules) known.set(sheet, { rules, names: namesIn(sheet) });
        const { names } = known.get(sheet)!;
        if (names) lists[names] = true;
      }
    }
  }
  return `[${Object.keys(lists).join(',')}]`;
}
