// What happens to a string on its way out of the page: secrets go, and its length is bounded.
import { table } from './dom.js';

/** The most characters kept of one text, name or attribute value. */
export const MAX_TEXT = 500;

const QUERY_VALUE = /([?&#][\w.%[\]-]{1,60}=|;jsessionid=)[^&#\s'"]+/gi;
const CREDENTIALS = /\/\/[^/\s@]{1,200}@/g;

const UNTIDY = /[^\S ]|  |^ | $|[\u200b\u00ad]/;

export function collapse(text: string): string {
  if (!UNTIDY.test(text)) return text;
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same number as `snapshot/styled.rs` computes. */
export function hash(text: string): number {
  let sum = 0x811c9dc5;
  const end = text.length < 4096 ? text.length : 4096;
  for (let i = 0; i < end; i++) sum = ((sum << 5) - sum + text.charCodeAt(i)) | 0;
  return sum >>> 0;
}

/** Stands for a long value, such as an icon's path, that is only ever compared. */
export function digest(text: string): string {
  return `‹data ${hash(text).toString(36)}›`;
}

/** Drops URL secrets, then cuts at a space, since half a secret could not be masked later. */
export function scrub(text: string): string {
  let kept = text.length > 2 * MAX_TEXT ? text.slice(0, 2 * MAX_TEXT) : text;
  const isLong = kept.length > MAX_TEXT;
  if (kept.indexOf('=') >= 0) kept = kept.replace(QUERY_VALUE, '$1‹query›');
  if (kept.indexOf('@') >= 0) kept = kept.replace(CREDENTIALS, '//‹credentials›@');
  if (!isLong) return kept;
  const space = kept.lastIndexOf(' ', MAX_TEXT);
  // Scripts without spaces, such as Chinese, keep their start.
  const end = space > 0 ? space : /[^ -~]/.test(kept[0] ?? '') ? MAX_TEXT : 0;
  return `${kept.slice(0, end)}‹cut›`;
}

// oxlint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/gu;

/** A JSON string. Pages replace `JSON.stringify`, and it passes on lone surrogates, which Rust rejects. */
export function quote(text: string): string {
  const escaped = text.replace(NEEDS_ESCAPE, (char) =>
    char >= '\ud800' ? '\ufffd' : `\\u${(0x10000 + char.charCodeAt(0)).toString(16).slice(1)}`,
  );
  return `"${escaped}"`;
}

/** Gives each distinct string a number; 0 is the empty string. */
export class StringTable {
  private readonly numbers = table<number>({ '': 0 });
  private readonly quoted = ['""'];

  constructor(private readonly clean: (text: string) => string) {}

  add(text: string): number {
    if (text === '') return 0;
    return (this.numbers[text] ??= this.quoted.push(quote(this.clean(text))) - 1);
  }

  toJson(): string {
    return `[${this.quoted.join(',')}]`;
  }
}
