// The decompressors do not verify checksums. Without these, damaged data would often unpack to wrong tiles unnoticed.

const ADLER_MODULUS = 65_521;

/** The checksum of zlib (RFC 1950). */
export function adler32(bytes: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0];
  for (let index = 0; index < bytes.length; index++) {
    sum = (sum + bytes[index]) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return sumOfSums * 0x10000 + sum;
}

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The checksum of gzip (RFC 1952). */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[index]) & 0xff];
  return ~crc >>> 0;
}

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;
const STRIPE_BYTES = 32;

// A mask, as `BigInt.asUintN` gives negative numbers in QuickJS.
const wrap = (value: bigint): bigint => value & 0xffff_ffff_ffff_ffffn;
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits));
const absorb = (lane: bigint, word: bigint): bigint => wrap(rotate(wrap(lane + word * PRIME_2), 31n) * PRIME_1);

/** The checksum of zstd (RFC 8878): the lower half of XXH64. */
export function xxh64Low(bytes: Uint8Array): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let at = length - (length % STRIPE_BYTES);
  let hash = wrap((at === 0 ? PRIME_5 : hashOfStripes(view, at)) + BigInt(length));
  for (; at + 8 <= length; at += 8) {
    hash = wrap(rotate(hash ^ absorb(0n, view.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4);
  }
  for (; at + 4 <= length; at += 4) {
    hash = wrap(rotate(hash ^ wrap(BigInt(view.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3);
  }
  for (; at < length; at++) hash = wrap(rotate(hash ^ wrap(BigInt(bytes[at]) * PRIME_5), 11n) * PRIME_1);
  hash = wrap((hash ^ (hash >> 33n)) * PRIME_2);
  hash = wrap((hash ^ (hash >> 29n)) * PRIME_3);
  return Number((hash ^ (hash >> 32n)) & 0xffff_ffffn);
}

function hashOfStripes(view: DataView, end: number): bigint {
  const lanes = [wrap(PRIME_1 + PRIME_2), PRIME_2, 0n, wrap(-PRIME_1)];
  for (let word = 0; word < end / 8; word++) {
    lanes[word % 4] = absorb(lanes[word % 4], view.getBigUint64(word * 8, true));
  }
  const sum = wrap(rotate(lanes[0], 1n) + rotate(lanes[1], 7n) + rotate(lanes[2], 12n) + rotate(lanes[3], 18n));
  return lanes.reduce((hash, lane) => wrap((hash ^ absorb(0n, lane)) * PRIME_1 + PRIME_4), sum);
}
