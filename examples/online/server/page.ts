// Bundles the client in memory and serves that alone, so no browser can fetch the map or the server's source.
import type { RequestListener } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export async function buildPage(): Promise<RequestListener> {
  const root = fileURLToPath(new URL("../client", import.meta.url));
  const built = await build({ root, logLevel: "error", build: { write: false, assetsInlineLimit: 0 } });
  const outputs = [built].flat().flatMap((bundle) => ("output" in bundle ? bundle.output : []));
  const files = new Map(outputs.map((file) => [`/${file.fileName}`, "code" in file ? file.code : file.source]));

  return ({ url = "/" }, response) => {
    const path = url.split("?")[0].replace(/^\/$/, "/index.html");
    const file = files.get(path);
    if (file === undefined) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": `${TYPES[extname(path)]}; charset=utf-8` }).end(file);
  };
}
