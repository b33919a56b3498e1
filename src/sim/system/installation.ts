import nodeModule from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { WardlightError } from "../../index.js";

// The CommonJS build has its file's path in place of `import.meta.url`, and a user's CommonJS bundle has nothing.
const META_URL: string | undefined = import.meta.url;
const IS_COMMONJS_BUILD = META_URL !== undefined && !META_URL.startsWith("file:");

// Webpack rewrites a `createRequire` that it can see.
const { createRequire } = { ...nodeModule };

export const requireModule: NodeJS.Require = createRequire(META_URL ?? __filename);

/** Loads a user's file, whichever kind of module it and this build are. */
export async function importFile(path: string): Promise<unknown> {
  try {
    // Where Jest runs this build, `require` is what applies its transforms and mocks.
    if (IS_COMMONJS_BUILD) return requireModule(path);
  } catch (error) {
    if (!needsImport(error)) throw error;
  }
  return importUrl(pathToFileURL(path).href);
}

/** The runtime's own `import()`. */
export async function importUrl(url: string): Promise<unknown> {
  if (!IS_COMMONJS_BUILD) return import(/* webpackIgnore: true */ url);
  // This build has `require` for every `import()` that its compiler saw.
  const source = "(url) => import(url)";
  // Jest has its own of both. Node 20.12 added a way past them, which prints a warning and so is kept for Jest.
  const importModuleDynamically = vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const isInSandbox = vm.runInThisContext("Object") !== Object;
  return (isInSandbox ? vm.runInThisContext(source, { importModuleDynamically }) : Function(`return ${source}`)())(url);
}

/** Whether `require` failed because the file is an ES module. */
export function needsImport(error: unknown): boolean {
  const { code = "", message = "" } = Object(error) as NodeJS.ErrnoException;
  return /^ERR_REQUIRE_(ESM|ASYNC_MODULE)$/.test(code) || /token 'export'|outside a module/.test(message);
}

/** A bundle has the lab's code, but not the files that its threads and reports are made from. */
export function isInstalled(): boolean {
  return findManifest() !== undefined;
}

export function bundleError(what: string): WardlightError {
  const fix = 'Mark "wardlight" as external in the bundler, and install it where the bundle runs.';
  return new WardlightError("invalidInput", `wardlight/sim is in a bundle, ${what}. ${fix}`);
}

function findManifest(): string | undefined {
  try {
    return requireModule.resolve("wardlight/package.json");
  } catch {
    return undefined;
  }
}

function manifestPath(): string {
  const path = findManifest();
  if (path === undefined) throw bundleError("and threads, Redis, reports and TypeScript need the package's own files");
  return path;
}

/** Finds the package's dependencies and peers, which a bundle that holds this code may not see. */
export function packageRequire(): NodeJS.Require {
  return createRequire(manifestPath());
}

/** A file of the build, wherever the package is installed. */
export function builtFile(name: string): string {
  return join(dirname(manifestPath()), "dist", name);
}

export function installedVersion(): string {
  return requireModule(manifestPath()).version;
}
