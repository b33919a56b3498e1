import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Loader, type Plugin } from "esbuild";
import { isTypeScript, type TracedFile } from "./protocol.js";
import { type ExternalImports, resolver } from "./resolver.js";

const CODE = /\.[cm]?[jt]sx?$/;
const EXTENSIONS = [".js", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".jsx"];

/** The options that resolve imports as Node does. TypeScript may also leave out a file's extension. */
function optionsFor(entry: string, externals: ExternalImports, loader: Plugin): BuildOptions & { write: false } {
  return {
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    bundle: true,
    write: false,
    platform: "node",
    format: /\.c[jt]s$/.test(entry) ? "cjs" : "esm",
    mainFields: ["main"],
    conditions: process.features.require_module ? ["module-sync"] : [],
    resolveExtensions: isTypeScript(entry) ? [...EXTENSIONS, ".json"] : [".js", ".json", ...EXTENSIONS.slice(1)],
    tsconfigRaw: {},
    ignoreAnnotations: true,
    treeShaking: false,
    logLevel: "silent",
    plugins: [resolver(entry, externals), loader],
  };
}

/** A plugin that passes each source file through `rewrite`, without its byte order mark and `#!` line. */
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

/** Bundles a TypeScript module and the user's files that it imports into JavaScript that can run from any folder. */
export async function compile(path: string): Promise<string> {
  const entry = realpathSync(path);
  const externals: ExternalImports = {
    installed: ({ path }, kind) =>
      isTypeScript(path) || path.endsWith(".json")
        ? undefined
        : {
            external: true,
            path: kind.startsWith("require") ? path : pathToFileURL(path).href,
          },
    // As in Node, a missing `require` or dynamic import fails only when it is run.
    missing: (kind) => (kind === "import-statement" ? undefined : { external: true }),
  };
  const options = optionsFor(entry, externals, rewriting(withImportMeta));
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

/** Gives a file its own `import.meta` in the bundle. It is declared on the first line, to keep the line numbers. */
function withImportMeta(text: string, path: string): string {
  const meta = JSON.stringify({ url: pathToFileURL(path), filename: path, dirname: dirname(path) });
  const find = `(name) => new URL(/^[./]/.test(name) ? name : __createRequire(__meta.url).resolve(name), __meta.url).href`;
  return `var __meta = { ...${meta}, resolve: ${find} };${text}`;
}

/** Lists the module and the user's files that it reaches, in an order that does not depend on their folder. */
export async function trace(path: string): Promise<TracedFile[]> {
  const entry = realpathSync(path);
  const externals: ExternalImports = {
    installed: ({ name }) => ({ external: true, path: name }),
    missing: () => ({ external: true }),
  };
  const options = optionsFor(entry, externals, rewriting(withHiddenImports));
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
  const indexes = new Map(Object.keys(metafile.inputs).map((name, index) => [name, index]));
  return Object.entries(metafile.inputs).map(([name, { imports }]) => ({
    path: resolve(dirname(entry), name),
    imports: imports.map(({ path }) => indexes.get(path) ?? path),
  }));
}

/** Rewrites a file so that esbuild also follows a `require` from `createRequire`, and a path in `new URL`. */
function withHiddenImports(text: string, path: string): string {
  const named = [...text.matchAll(/\bnew URL\(\s*["'`]([^"'`\n]+)["'`]\s*,\s*import\.meta\.url/g)]
    .map(([, name]) => new URL(name, pathToFileURL(path)))
    .filter((url) => url.protocol === "file:" && statSync(url, { throwIfNoEntry: false })?.isFile());
  const imports = named.map((url) => `\n;import(${JSON.stringify(url)});`);
  return text.replace(/\b(const|let|var)\s+require\s*=/g, "$1 _require =") + imports.join("");
}
