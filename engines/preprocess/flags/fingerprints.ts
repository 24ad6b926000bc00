/** Two texts with `GRAM + WINDOW - 1` letters in a row in common have a fingerprint in common. */
const GRAM = 30;
const WINDOW = 31;
const BASE = 0x01000193;
const LEAVING = Array.from({ length: GRAM }).reduce((power: number) => Math.imul(power, BASE), 1);

let folded: Uint16Array | undefined;

/** For each code unit its lower case, or 0 when it is neither letter nor digit. */
export function getFoldingTable(): Uint16Array {
  folded ??= new Uint16Array(0x10000).map((_, code) => {
    const character = String.fromCharCode(code);
    return /[\p{L}\p{N}]/u.test(character) && !/\p{DI}/u.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
  });
  return folded;
}

// Ring buffers, shared between calls to avoid allocation.
const RING = 63;
const letters = new Uint16Array(RING + 1);
const hashes = new Int32Array(RING + 1);
const offsets = new Int32Array(RING + 1);

/** Winnowing: visits the least hash of each window, with the offset of its gram's last letter. */
export function forEachFingerprint(text: string, visit: (hash: number, offset: number) => void): void {
  const fold = getFoldingTable();
  let [rolling, count, chosen, least] = [0, 0, -1, 0];
  for (let offset = 0; offset < text.length; offset++) {
    const letter = fold[text.charCodeAt(offset)] ?? 0;
    if (letter === 0) continue;
    const leaving = count < GRAM ? 0 : (letters[(count - GRAM) & RING] ?? 0);
    rolling = (Math.imul(rolling, BASE) + letter - Math.imul(leaving, LEAVING)) | 0;
    const hash = Math.imul(rolling ^ (rolling >>> 15), 0x2c1b3c6d);
    const here = count++;
    letters[here & RING] = letter;
    hashes[here & RING] = hash;
    offsets[here & RING] = offset;
    if (count < GRAM + WINDOW - 1) continue;
    const expired = chosen <= here - WINDOW;
    if (!expired && hash >= least) continue;
    chosen = here;
    least = hash;
    for (let earlier = here - 1; expired && earlier > here - WINDOW; earlier--) {
      const candidate = hashes[earlier & RING] ?? 0;
      if (candidate >= least) continue;
      chosen = earlier;
      least = candidate;
    }
    visit(least, offsets[chosen & RING] ?? 0);
  }
}

export function computeFingerprints(text: string): number[] {
  const found = new Set<number>();
  forEachFingerprint(text, (hash) => found.add(hash));
  return [...found];
}

const FIELDS = 4;
/** Limits a lookup's cost when many texts contain the same stock phrase. */
const MAX_CHAIN_STEPS = 16;

/** Where each fingerprint was seen: a chained hash table, 16 bytes an entry. */
export class FingerprintIndex {
  #heads: Int32Array;
  #entries: Int32Array;
  /** 0 ends a chain, so the first slot stays empty. */
  #end = FIELDS;

  constructor(characters: number) {
    const expected = Math.ceil(characters / 15) + 16;
    this.#heads = new Int32Array(expected);
    this.#entries = new Int32Array(expected * FIELDS);
  }

  add(hash: number, text: number, offset: number): void {
    if (this.#end === this.#entries.length) {
      const grown = new Int32Array(this.#end * 2);
      grown.set(this.#entries);
      this.#entries = grown;
    }
    const bucket = (hash & 0x7fffffff) % this.#heads.length;
    this.#entries[this.#end] = hash;
    this.#entries[this.#end + 1] = text;
    this.#entries[this.#end + 2] = offset;
    this.#entries[this.#end + 3] = this.#heads[bucket] ?? 0;
    this.#heads[bucket] = this.#end;
    this.#end += FIELDS;
  }

  /** Whether `accept` returns true for one of the latest entries with this hash. */
  some(hash: number, accept: (text: number, offset: number) => boolean): boolean {
    const entries = this.#entries;
    let entry = this.#heads[(hash & 0x7fffffff) % this.#heads.length] ?? 0;
    for (let step = 0; entry !== 0 && step < MAX_CHAIN_STEPS; step++, entry = entries[entry + 3] ?? 0) {
      if (entries[entry] === hash && accept(entries[entry + 1] ?? 0, entries[entry + 2] ?? 0)) return true;
    }
    return false;
  }
}
