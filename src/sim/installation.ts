import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

// The CommonJS build has its file's path in place of `import.meta.url`, and `createRequire` takes either.
const HERE = import.meta.url;

export const requireModule: NodeJS.Require = createRequire(HERE);

/** The CommonJS build turns `import()` into `require`, which takes a path and no URL. */
export async function importFile(path: string): Promise<unknown> {
  return import(HERE.startsWith("file:") ? pathToFileURL(path).href : path);
}

/** A file of the build, wherever the package is installed. */
export function builtFile(name: string): string {
  return join(dirname(requireModule.resolve("wardlight/package.json")), "dist", name);
}

export function installedVersion(): string {
  return requireModule("wardlight/package.json").version;
}
