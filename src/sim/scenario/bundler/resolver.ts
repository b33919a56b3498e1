import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ImportKind, OnResolveResult, Plugin } from "esbuild";

/** A file of an installed package. One that is linked, as in a workspace, counts as the user's own. */
interface Installed {
  readonly path: string;
  /** The same on every machine that has this version, such as `dice@1.0.0/lib/roll.js`. */
  readonly name: string;
}

/** What becomes of an import that does not lead to one of the user's files. `undefined` leaves it to esbuild. */
export interface Outsiders {
  installed(file: Installed, kind: ImportKind): OnResolveResult | undefined;
  missing(kind: ImportKind): OnResolveResult | undefined;
}

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;
const WARDLIGHT = /^wardlight(?:\/|$)/;
const ZOD = /^zod(?:\/|$)/;
const OUR_FOLDER = dirname(fileURLToPath(import.meta.url));

/** Wardlight is always the copy that runs the lab, and so is zod where the project has none. */
export function resolver(entry: string, outsiders: Outsiders): Plugin {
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
          // They hold none of the user's rules, so their versions are no part of the name.
          const path = theirs || (await findFrom(OUR_FOLDER));
          return path ? outsiders.installed({ path, name: specifier }, kind) : outsiders.missing(kind);
        }
        if (!theirs) return outsiders.missing(kind);
        const [folder, packageName] = PACKAGE_FOLDER.exec(theirs) ?? [];
        if (folder === undefined || folder === entryPackage)
          return wanted === specifier && kind === written ? undefined : { path: theirs };
        const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
        const name = `${packageName}@${version}${theirs.slice(folder.length)}`.replaceAll("\\", "/");
        return outsiders.installed({ path: theirs, name }, kind);
      });
    },
  };
}
