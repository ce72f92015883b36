// Reads a registry file by the rules in docs/formats.md.
import { createHash } from 'node:crypto';

const nameOf = (value) =>
  `@${createHash('sha256')
    .update(`${JSON.stringify(value)}\0`)
    .digest('hex')
    .slice(0, 7)}`;

function unpacked(packed, known) {
  let value = packed;
  if (typeof packed === 'string' && packed.startsWith('@'))
    value = packed.startsWith('@@') ? packed.slice(1) : known.get(packed);
  else if (Array.isArray(packed)) value = packed.map((item) => unpacked(item, known));
  else if (packed && typeof packed === 'object')
    value = Object.fromEntries(Object.entries(packed).map(([name, it]) => [name, unpacked(it, known)]));
  known.set(nameOf(value), value);
  return structuredClone(value);
}

/** The file's entries, each spelled out in full. */
export function entriesIn(json) {
  const [{ tests = [], entries: whole = [] }, known] = [JSON.parse(json), new Map()];
  const spelled = tests.flatMap(({ entries, ...test }) =>
    entries.map(({ of: _owner, found, effects, ...entry }) => ({
      ...test,
      sites: [[0]],
      ...entry,
      found: unpacked(found, known),
      ...(effects && { effects: unpacked(effects, known) }),
    })),
  );
  return [...whole, ...spelled];
}
