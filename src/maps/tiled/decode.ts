import { show } from "../../kernel/text.js";
import { CELL_BYTES } from "../budget.js";
import { cellsOfList, checkCell, type Size, wrongCellCount } from "../cells.js";
import { attempt, invalidMap, type Place } from "../fault.js";
import type { TiledChunk, TiledTileLayer } from "./schema.js";
import { UNPACKERS } from "./unpack.js";

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const VALUE_OF_BASE64_CODE = Int8Array.from({ length: 128 }, (_, code) =>
  BASE64_DIGITS.indexOf(String.fromCharCode(code)),
);

/** A chunk's global tile ids, row by row, with their flags. */
export function decodeChunk(chunk: TiledChunk, layer: TiledTileLayer, place: Place): Uint32Array {
  const { data } = chunk;
  if (typeof data !== "string") return cellsOfList(data, chunk, place);
  if (layer.encoding !== "base64") return cellsOfCsv(data, chunk, place);
  return cellsOfBytes(bytesOfBase64(data, place), layer.compression, chunk, place);
}

function cellsOfCsv(text: string, size: Size, place: Place): Uint32Array {
  const cells = new Uint32Array(size.width * size.height);
  let count = 0;
  for (const [field] of text.matchAll(/[^\s,]+/g)) {
    if (count === cells.length) throw wrongCellCount("more", size, place);
    cells[count] = checkCell(Number.isNaN(Number(field)) ? field : Number(field), count, size, place);
    count++;
  }
  if (count < cells.length) throw wrongCellCount(count, size, place);
  return cells;
}

function bytesOfBase64(text: string, place: Place): Uint8Array {
  const stray = /[^A-Za-z\d+/=\s]/u.exec(text);
  if (stray !== null) {
    throw invalidMap(place, `its base64 data has the character ${show(stray[0])}. Save the map again from Tiled.`);
  }
  const bytes = new Uint8Array(Math.ceil((text.length * 3) / 4));
  let [length, bits, bitCount] = [0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    const value = VALUE_OF_BASE64_CODE[text.charCodeAt(index)] ?? -1;
    if (value < 0) continue;
    bits = (bits << 6) | value;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes[length++] = bits >> bitCount;
  }
  return bytes.subarray(0, length);
}

function cellsOfBytes(
  stored: Uint8Array,
  compression: TiledTileLayer["compression"],
  size: Size,
  place: Place,
): Uint32Array {
  const cells = new Uint32Array(size.width * size.height);
  const bytes = new Uint8Array(cells.buffer);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    if (length + piece.length > bytes.length) throw wrongCellCount("more", size, place);
    bytes.set(piece, length);
    length += piece.length;
  };
  if (compression === "") take(stored);
  else {
    attempt(
      () =>
        UNPACKERS[compression](stored, { expectedBytes: bytes.length, take, taken: () => bytes.subarray(0, length) }),
      place,
      (reason) => `its ${compression} data is damaged (${reason}). Save the map again from Tiled.`,
    );
  }
  if (length < bytes.length) throw wrongCellCount(Math.floor(length / CELL_BYTES), size, place);
  // The file is little-endian, whatever the machine is.
  const view = new DataView(cells.buffer);
  for (let index = 0; index < cells.length; index++) cells[index] = view.getUint32(index * CELL_BYTES, true);
  return cells;
}
