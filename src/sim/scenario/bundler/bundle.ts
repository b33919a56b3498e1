import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Loader, type Plugin } from "esbuild";
import { isTypeScript, type TracedFile } from "./protocol.js";
import { type Outsiders, resolver } from "./resolver.js";

const CODE = /\.[cm]?[jt]sx?$/;
const ENDINGS = [".js", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".jsx"];

/** Finds files as Node does, and in TypeScript by the endings that its users leave out, too. */
function optionsFor(entry: string, outsiders: Outsiders, loader: Plugin): BuildOptions & { write: false } {
  return {
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    bundle: true,
    write: false,
    platform: "node",
    format: /\.c[jt]s$/.test(entry) ? "cjs" : "esm",
    mainFields: ["main"],
    conditions: process.features.require_module ? ["module-sync"] : [],
    resolveExtensions: isTypeScript(entry) ? [...ENDINGS, ".json"] : [".js", ".json", ...ENDINGS.slice(1)],
    tsconfigRaw: {},
    ignoreAnnotations: true,
    treeShaking: false,
    logLevel: "silent",
    plugins: [resolver(entry, outsiders), loader],
  };
}

/** Reads each file of code through `rewrite`. */
function rewriting(rewrite: (text: string, path: string) => string): Plugin {
  return {
    name: "rewriting",
    setup({ onLoad }) {
      onLoad({ filter: CODE }, ({ path }) => ({
        contents: rewrite(readFileSync(path, "utf8").replace(/^\ufeff?(?:#!.*)?/, ""), path),
        loader: extname(path).replace(/^\.[cm]?/, "") as Loader,
      }));
    },
  };
}

/** A module in TypeScript and the user's files that it imports, as one file of JavaScript that may lie anywhere. */
export async function compile(path: string): Promise<string> {
  const entry = realpathSync(path);
  const outsiders: Outsiders = {
    installed: ({ path }, kind) =>
      isTypeScript(path) || path.endsWith(".json")
        ? undefined
        : {
            external: true,
            path: kind.startsWith("require") ? path : pathToFileURL(path).href,
          },
    // As in Node, these fail only if they are reached.
    missing: (kind) => (kind === "import-statement" ? undefined : { external: true }),
  };
  const options = optionsFor(entry, outsiders, rewriting(withOwnPlace));
  const { outputFiles } = await build({
    ...options,
    target: "node20",
    keepNames: true,
    define: { "import.meta": "__meta", __filename: "__meta.filename", __dirname: "__meta.dirname" },
    banner: {
      js:
        options.format === "cjs"
          ? '"use strict"; const __createRequire = require("node:module").createRequire;'
          : `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(${JSON.stringify(entry)});`,
    },
  });
  return `${outputFiles[0].text}//# sourceURL=${pathToFileURL(entry)}\n`;
}

/** Each file keeps its own `import.meta` in the bundle. It is declared on the first line, so that no line moves. */
function withOwnPlace(text: string, path: string): string {
  const place = JSON.stringify({ url: pathToFileURL(path), filename: path, dirname: dirname(path) });
  const find = `(name) => new URL(/^[./]/.test(name) ? name : __createRequire(__meta.url).resolve(name), __meta.url).href`;
  return `var __meta = { ...${place}, resolve: ${find} };${text}`;
}

/** The module and the user's files that it reaches, in an order that is the same wherever they lie. */
export async function trace(path: string): Promise<TracedFile[]> {
  const entry = realpathSync(path);
  const outsiders: Outsiders = {
    installed: ({ name }) => ({ external: true, path: name }),
    missing: () => ({ external: true }),
  };
  const options = optionsFor(entry, outsiders, rewriting(withHiddenImports));
  const skipData: Plugin = {
    name: "skip data",
    setup: ({ onLoad }) => onLoad({ filter: /./ }, () => ({ contents: "module.exports = {}" })),
  };
  const { metafile } = await build({
    ...options,
    format: "esm",
    metafile: true,
    plugins: [...(options.plugins ?? []), skipData],
  });
  const places = new Map(Object.keys(metafile.inputs).map((name, index) => [name, index]));
  return Object.entries(metafile.inputs).map(([name, { imports }]) => ({
    path: resolve(dirname(entry), name),
    imports: imports.map(({ path }) => places.get(path) ?? path),
  }));
}

/** esbuild follows neither a `require` from `createRequire` nor a file that is named by its URL, until it is shown them. */
function withHiddenImports(text: string, path: string): string {
  const named = [...text.matchAll(/\bnew URL\(\s*["'`]([^"'`\n]+)["'`]\s*,\s*import\.meta\.url/g)]
    .map(([, name]) => new URL(name, pathToFileURL(path)))
    .filter((url) => url.protocol === "file:" && statSync(url, { throwIfNoEntry: false })?.isFile());
  const imports = named.map((url) => `\n;import(${JSON.stringify(url)});`);
  return text.replace(/\b(const|let|var)\s+require\s*=/g, "$1 _require =") + imports.join("");
}
