// Turns plain text, and stored text with masks in it, into the source of a regular expression.

/** What redaction leaves in the place of a value, such as `‹typed 1›`. */
export const MASK: RegExp = /‹[^‹›]*›/;

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches every whole text that the stored one may stand for. */
export function unmasked(stored: string): string {
  return `^${stored.split(MASK).map(literally).join('.+')}$`;
}
