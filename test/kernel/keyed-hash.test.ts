import { createCipheriv } from "node:crypto";
import { expect, it } from "vitest";
import { hashText } from "../../src/kernel/hash.js";
import { chacha20, keyedHash } from "../../src/kernel/keyed-hash.js";

const bytesOf = (words) => Buffer.from(words.flatMap((word) => [0, 8, 16, 24].map((bits) => (word >>> bits) & 255)));

it("chacha20 gives the key stream of OpenSSL's", () => {
  for (let trial = 0; trial < 20; trial++) {
    const [key, block] = [[...hashText(`a${trial}`), ...hashText(`b${trial}`)], hashText(`c${trial}`)];
    const stream = createCipheriv("chacha20", bytesOf(key), bytesOf(block)).update(Buffer.alloc(64));
    expect(bytesOf(chacha20(key, block))).toEqual(stream);
  }
});

it("keyedHash gives other digits for each key and each text", () => {
  const hashes = ["", "a", "b"].flatMap((key) => Array.from({ length: 300 }, (_, n) => keyedHash(key, `item-${n}`)));
  expect(new Set(hashes.filter((hash) => /^[0-9a-f]{16}$/.test(hash))).size).toBe(900);
});
