// SHA-256 (FIPS 180-4) and HMAC (RFC 2104) over arrays of bytes. `crypto.subtle` is not available
// on plain http, which is how friends on a home network reach a table.

const BLOCK = 64;

const primes = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

/** The standard's constants are the first 32 bits of the fractions of these roots. */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fraction(Math.cbrt(prime)));

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function compress(state, block) {
  const words = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let at = 0; at < 64; at++) {
    if (at < 16) words[at] = block.getInt32(4 * at);
    else {
      const [x, y] = [words[at - 15], words[at - 2]];
      const low = turn(x, 7) ^ turn(x, 18) ^ (x >>> 3);
      words[at] = words[at - 16] + low + words[at - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    }
    const choice = (e & f) ^ (~e & g);
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + ROUNDS[at] + words[at];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setUint32(padded.length - 4, 8 * bytes.length);
  let state = START;
  for (let at = 0; at < padded.length; at += BLOCK) {
    state = compress(state, new DataView(padded.buffer, at));
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const padded = (pad) => Array.from({ length: BLOCK }, (_, at) => (short[at] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

export const toHex = (bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const fromHex = (text) => (text.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
