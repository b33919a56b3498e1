import { Gunzip, Unzlib } from "fflate";
import { Decompress } from "fzstd";
import { adler32, crc32, xxh64Low } from "./checksums.js";

/** Where the unpacked bytes go. */
export interface Output {
  readonly expectedBytes: number;
  /** Gets them piece by piece, so that it can throw as soon as there are too many. */
  readonly take: (piece: Uint8Array) => void;
  readonly taken: () => Uint8Array;
}

/** Each throws if the data is damaged. */
export const UNPACKERS = { zlib: unpackZlib, gzip: unpackGzip, zstd: unpackZstd };

/** Deflate grows by at most 1,032 times, so one slice of this size unpacks to about 4 MiB at most. */
const SLICE_BYTES = 4096;
/**
 * With each slice, the decoder copies all the input that it has not used yet. Valid data never makes it wait for more
 * than 64 KiB, so a much longer wait is cut off.
 */
const MOST_IDLE_SLICES = 64;
const CHECKSUM_BYTES = 4;
/** The checksum, then the length. */
const GZIP_TRAILER_BYTES = 8;

function unpackZlib(packed: Uint8Array, output: Output): void {
  pushInSlices(new Unzlib(output.take), packed, output);
  verify(adler32(output.taken()), packed.slice(-CHECKSUM_BYTES).reverse());
}

/** Gzip data is a series of members, nearly always one, and each has a checksum of its own. */
function unpackGzip(packed: Uint8Array, output: Output): void {
  let [members, verifiedBytes] = [0, 0];
  const verifyMember = (end: number): void => {
    if (++members > mostParts(output.expectedBytes)) throw new Error("too many members for the layer's size");
    const bytes = output.taken();
    verify(crc32(bytes.subarray(verifiedBytes)), packed.subarray(end - GZIP_TRAILER_BYTES, end));
    verifiedBytes = bytes.length;
  };
  const stream = new Gunzip(output.take);
  stream.onmember = verifyMember;
  pushInSlices(stream, packed, output);
  verifyMember(packed.length);
}

function unpackZstd(packed: Uint8Array, { expectedBytes, take, taken }: Output): void {
  const { bounded, checksum } = openFrame(packed, expectedBytes);
  new Decompress(take).push(bounded, true);
  if (checksum !== undefined) verify(xxh64Low(taken()), checksum);
}

function pushInSlices(stream: Gunzip | Unzlib, packed: Uint8Array, { taken }: Output): void {
  let idleSlices = 0;
  for (let start = 0; start < packed.length; start += SLICE_BYTES) {
    const before = taken().length;
    stream.push(packed.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= packed.length);
    idleSlices = taken().length > before ? 0 : idleSlices + 1;
    if (idleSlices > MOST_IDLE_SLICES) throw new Error("a long stretch holds no tiles");
  }
}

/**
 * The most blocks or members that data of this size may have. Each costs the decoder a pass over its whole window, so a
 * file of very many tiny ones would take very long. Real ones are large.
 */
function mostParts(expectedBytes: number): number {
  return 64 + expectedBytes / 16_384;
}

/** `stored` begins with the checksum's lowest byte. */
function verify(checksum: number, stored: Uint8Array): void {
  if (stored.length < CHECKSUM_BYTES) throw new Error("unexpected end");
  if (new DataView(stored.buffer, stored.byteOffset).getUint32(0, true) !== checksum) throw new Error("wrong checksum");
}

const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const SMALLEST_WINDOW_BITS = 10;
/** 8 MiB, which RFC 8878 asks encoders to stay within. */
const LARGEST_WINDOW_BITS = 23;

/**
 * Puts the blocks of a zstd frame under a new header with a small window, and finds its checksum if it has one. The
 * decoder would allocate whatever window the file's header asks for, up to 2 GiB, though a frame needs none larger than
 * its content.
 */
function openFrame(frame: Uint8Array, expectedBytes: number): { bounded: Uint8Array; checksum?: Uint8Array } {
  if (ZSTD_MAGIC.some((byte, index) => frame[index] !== byte)) throw new Error("no zstd header");
  const flags = frame[4];
  const singleSegment = (flags >> 5) & 1;
  const dictionaryBytes = [0, 1, 2, 4][flags & 3];
  const contentSizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const blocks = frame.subarray(6 - singleSegment + dictionaryBytes + contentSizeBytes);
  const length = lengthOfBlocks(blocks, expectedBytes);

  const windowBits = Math.min(Math.max(32 - Math.clz32(expectedBytes), SMALLEST_WINDOW_BITS), LARGEST_WINDOW_BITS);
  const header = [...ZSTD_MAGIC, 0, (windowBits - SMALLEST_WINDOW_BITS) << 3];
  const bounded = new Uint8Array(header.length + length);
  bounded.set(header);
  bounded.set(blocks.subarray(0, length), header.length);
  const hasChecksum = (flags >> 2) & 1;
  return { bounded, checksum: hasChecksum ? blocks.subarray(length) : undefined };
}

function lengthOfBlocks(blocks: Uint8Array, expectedBytes: number): number {
  let end = 0;
  for (let count = 0; count < mostParts(expectedBytes); count++) {
    const header = blocks[end] | (blocks[end + 1] << 8) | (blocks[end + 2] << 16);
    const isOneRepeatedByte = ((header >> 1) & 3) === 1;
    end += 3 + (isOneRepeatedByte ? 1 : header >> 3);
    if (end > blocks.length) throw new Error("unexpected end");
    if (header & 1) return end;
  }
  throw new Error("too many blocks for the layer's size");
}
