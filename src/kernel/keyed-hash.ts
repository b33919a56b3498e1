import { hashText, type Words } from "./hash.js";

/** 16 hex digits for a text. Unlike `hashText`'s, they tell nothing of the text or the key to one who lacks the key. */
export function keyedHash(key: string, text: string): string {
  const secret = hashText(key);
  const [a, b] = chacha20([...secret, ...secret], hashText(text));
  return hexOf(a) + hexOf(b);
}

/** In halves, since V8 is slow to print a number of more than 31 bits. */
function hexOf(word: number): string {
  return (word >>> 16).toString(16).padStart(4, "0") + (word & 0xffff).toString(16).padStart(4, "0");
}

/** "expand 32-byte k". */
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];

/** One block of the cipher of RFC 8439, for a key of eight words. `block` is the counter and the nonce. */
export function chacha20(key: readonly number[], block: Words): number[] {
  const start = [...CONSTANTS, ...key, ...block];
  const words = [...start];
  const stir = (sum: number, addend: number, turned: number, bits: number): void => {
    words[sum] = (words[sum] + words[addend]) | 0;
    const mixed = words[turned] ^ words[sum];
    words[turned] = (mixed << bits) | (mixed >>> (32 - bits));
  };
  for (let round = 0; round < 20; round++) {
    // The words are a square of four by four. Rounds take its columns and its diagonals in turn.
    const slant = round % 2;
    for (let a = 0; a < 4; a++) {
      const b = 4 + ((a + slant) % 4);
      const c = 8 + ((a + 2 * slant) % 4);
      const d = 12 + ((a + 3 * slant) % 4);
      stir(a, b, d, 16);
      stir(c, d, b, 12);
      stir(a, b, d, 8);
      stir(c, d, b, 7);
    }
  }
  return words.map((word, index) => (word + start[index]) | 0);
}
