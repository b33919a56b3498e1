import { isUtf8 } from "node:buffer";

/**
 * A file's text, from UTF-8, from the UTF-16 that Windows PowerShell writes, or from Windows-1252, which Notepad calls
 * ANSI. The last is chosen line by line, since a file that two editors have saved may hold both it and UTF-8.
 */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe") return new TextDecoder("utf-16le").decode(bytes);
  if (mark === "feff") return new TextDecoder("utf-16be").decode(bytes);
  if (isUtf8(bytes)) return bytes.toString("utf8");
  const windows = new TextDecoder("windows-1252");
  return bytes.toString("latin1").replace(/[^\r\n]+/g, (raw) => {
    const line = Buffer.from(raw, "latin1");
    // Outside a stream, Node 20 reads Windows-1252 as Latin-1, which lacks the euro sign and curly quotes.
    return isUtf8(line) ? line.toString("utf8") : windows.decode(line, { stream: true });
  });
}
