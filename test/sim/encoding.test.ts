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

it("reads valid UTF-8 as UTF-8, even where prose with one accent looks like Latin-1", () => {
  const text = "name: the café in the north of the town\ndescription: the thing that is in the house of the king\n";
  expect(decodeText(Buffer.from(text))).toBe(text);
});
