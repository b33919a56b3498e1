import { expect, it } from "vitest";
import { decodeText } from "../../src/sim/system/files.js";

const TEXT = "name: Café\r\ndescription: “5 €”\r\n";
const bytesOf = (text) => Buffer.from(text, "latin1");

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte order mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", bytesOf("name: Caf\xe9\r\ndescription: \x935 \x80\x94\r\n")],
])("reads %s", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});
