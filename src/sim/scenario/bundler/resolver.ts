import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ImportKind, OnResolveResult, Plugin } from "esbuild";

/** A file of an installed package. The files of a linked package, as in a workspace, count as the user's own. */
interface InstalledFile {
  readonly path: string;
  /** The same on every machine that has this version, such as `dice@1.0.0/lib/roll.js`. */
  readonly name: string;
}

/** How to resolve imports that do not lead to the user's files. Returning `undefined` leaves an import to esbuild. */
export interface ExternalImports {
  installed(file: InstalledFile, kind: ImportKind): OnResolveResult | undefined;
  missing(kind: ImportKind): OnResolveResult | undefined;
}

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;
const WARDLIGHT = /^wardlight(?:\/|$)/;
const ZOD = /^zod(?:\/|$)/;
const OUR_FOLDER = dirname(fileURLToPath(import.meta.url));

/** Resolves `wardlight` to the copy that runs the lab, and `zod` to the lab's copy if the user's project has none. */
export function resolver(entry: string, externals: ExternalImports): Plugin {
  const entryPackage = PACKAGE_FOLDER.exec(entry)?.[0];
  return {
    name: "resolver",
    setup(build) {
      build.onResolve({ filter: /./ }, async ({ path: specifier, kind: written, resolveDir, pluginData }) => {
        // `pluginData` marks this plugin's own look-ups, which come back here.
        if (pluginData || written === "entry-point" || isBuiltin(specifier)) return undefined;
        // TypeScript turns the imports of a CommonJS module into calls of `require`.
        const kind = written === "import-statement" && entry.endsWith(".cts") ? "require-call" : written;
        const wanted = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
        const findFrom = async (folder: string): Promise<string> =>
          (await build.resolve(wanted, { kind, resolveDir: folder, pluginData: true })).path;

        const theirs = WARDLIGHT.test(specifier) ? "" : await findFrom(resolveDir);
        if (WARDLIGHT.test(specifier) || ZOD.test(specifier)) {
          // These two packages hold none of the user's rules, so their names leave out the version.
          const path = theirs || (await findFrom(OUR_FOLDER));
          return path ? externals.installed({ path, name: specifier }, kind) : externals.missing(kind);
        }
        if (!theirs) return externals.missing(kind);
        const [folder, packageName] = PACKAGE_FOLDER.exec(theirs) ?? [];
        if (folder === undefined || folder === entryPackage)
          return wanted === specifier && kind === written ? undefined : { path: theirs };
        const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
        const name = `${packageName}@${version}${theirs.slice(folder.length)}`.replaceAll("\\", "/");
        return externals.installed({ path: theirs, name }, kind);
      });
    },
  };
}
