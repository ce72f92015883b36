// SHA-256 as in FIPS 180-4. The browser's own is asynchronous, and missing on pages without HTTPS.

const PRIMES: number[] = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime !== 0)) PRIMES.push(n);
const fraction = (root: number) => ((root % 1) * 2 ** 32) | 0;
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

const rotated = (word: number, by: number) => (word >>> by) | (word << (32 - by));

function padded(text: string): DataView {
  const bytes = new TextEncoder().encode(text);
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  blocks.set(bytes);
  blocks[bytes.length] = 0x80;
  const view = new DataView(blocks.buffer);
  view.setUint32(blocks.length - 4, bytes.length * 8);
  return view;
}

/** The hash of the text's UTF-8, in hex. */
export function sha256(text: string): string {
  const blocks = padded(text);
  const state = new Int32Array(INITIAL_STATE);
  const schedule = new Int32Array(64);
  for (let start = 0; start < blocks.byteLength; start += 64) {
    const v = state.slice();
    for (let i = 0; i < 64; i++) {
      const [early, late] = [schedule[i - 15]!, schedule[i - 2]!];
      schedule[i] =
        i < 16
          ? blocks.getInt32(start + 4 * i)
          : schedule[i - 16]! +
            (rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3)) +
            schedule[i - 7]! +
            (rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10));
      const [a, e] = [v[0]!, v[4]!];
      const choice = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & v[5]!) ^ (~e & v[6]!));
      const majority = (a & v[1]!) ^ (a & v[2]!) ^ (v[1]! & v[2]!);
      const sum = v[7]! + choice + ROUND_CONSTANTS[i]! + schedule[i]!;
      v.copyWithin(1, 0);
      v[4]! += sum;
      v[0] = sum + (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
    }
    v.forEach((word, i) => (state[i]! += word));
  }
  return state.reduce((hex, word) => hex + (word >>> 0).toString(16).padStart(8, '0'), '');
}
