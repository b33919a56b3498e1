import chardet from "chardet";
import iconv from "iconv-lite";

/** A file's text, in the encoding that its bytes most likely have. */
export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, chardet.detect(bytes) as string);
}
