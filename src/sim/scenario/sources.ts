import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { limitExceeded } from "../../kernel/limits.js";
import { printable } from "../../kernel/text.js";
import { fileError } from "../system/files.js";
import { packageFolders, resolveFrom } from "../system/installation.js";

// Node does not tell what an ES module has imported, so this reads it from the text. It errs towards too much: an
// import in a comment counts, and so does each file that a name could mean.

/** What a module is made of, in an order that is the same wherever it lies. */
export interface Sources {
  /** The contents of the module, and of the user's files that it names, at any depth. */
  readonly files: readonly Buffer[];
  /** The installed packages that those import, each as `name@version`. */
  readonly packages: readonly string[];
}

const MOST_FILES = 10_000;
const TYPE_IMPORT = /\bimport\s+type\s*\{[^{}]*\}\s*from\b/g;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;
const FILE_URL = /\bnew URL\(\s*["'`]([^"'`\n]+)["'`]\s*,\s*import\.meta\.url/g;
const MANIFEST_PATH = /"(\.\/[^"\n]+)"/g;
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", "/index.js", "/index.ts"];
/** These hold none of the user's rules, and a TypeScript module may have the host's. */
const HOST_PACKAGES = /^(?:wardlight|zod)(?:\/|$)/;

export function sourcesOf(modulePath: string): Sources {
  const paths = new Set([realpathSync(modulePath)]);
  const files: Buffer[] = [];
  const packages = new Set<string>();
  for (const path of paths) {
    if (paths.size > MOST_FILES) {
      throw limitExceeded(`${printable(modulePath)}: imported files`, paths.size, MOST_FILES, "Bundle the module.");
    }
    const content = read(path);
    files.push(content);
    for (const specifier of specifiersIn(path, String(content))) {
      const found = specifier.startsWith(".") ? filesAt(resolve(dirname(path), specifier)) : lookUp(path, specifier);
      if (typeof found === "string") packages.add(found);
      else for (const file of found) paths.add(realpathSync(file));
    }
  }
  return { files, packages: [...packages] };
}

function read(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError("invalidScenario", path, error);
  }
}

function specifiersIn(path: string, text: string): string[] {
  const all = (pattern: RegExp, within = text): string[] => [...within.matchAll(pattern)].map(([, found]) => found);
  if (basename(path) === "package.json") return all(MANIFEST_PATH);
  if (!/\.[cm]?[jt]sx?$/.test(path)) return [];
  const imported = all(IMPORT, text.replace(TYPE_IMPORT, "")).filter((name) => !HOST_PACKAGES.test(name));
  return [...imported, ...all(FILE_URL).map((name) => `./${name}`)];
}

function filesAt(path: string): string[] {
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, ".$1ts")].filter(isFile);
}

/** An installed package's name and version. One that is linked, as in a workspace, is the user's own files. */
function lookUp(importer: string, specifier: string): string | string[] {
  const [name = ""] = PACKAGE_NAME.exec(specifier) ?? [];
  const manifest = packageFolders(importer, specifier)
    .map((folder) => join(folder, name, "package.json"))
    .find(isFile);
  if (manifest !== undefined && realpathSync(manifest).split(sep).includes("node_modules")) {
    return `${name}@${JSON.parse(String(read(manifest))).version}`;
  }
  // The manifest names the files that only `import` finds.
  return [resolveFrom(importer, specifier), manifest].filter((path) => path !== undefined).filter(isFile);
}

/** Any text may look like a path, so one that the system refuses is only no file. */
function isFile(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}
