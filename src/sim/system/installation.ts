import nodeModule from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { WardlightError } from "../../index.js";

// `import.meta.url` is a plain path in our CommonJS build, and is undefined in a user's CommonJS bundle.
const META_URL: string | undefined = import.meta.url;
const IS_COMMONJS_BUILD = META_URL !== undefined && !META_URL.startsWith("file:");

// Webpack rewrites any `createRequire` that it recognises, and the spread hides this one.
const { createRequire } = { ...nodeModule };

export const requireModule: NodeJS.Require = createRequire(META_URL ?? __filename);

/** Loads a user's ES module or CommonJS file, from either of our builds. */
export async function importFile(path: string): Promise<unknown> {
  try {
    // `require` is tried first, since Jest applies its transforms and mocks through it.
    if (IS_COMMONJS_BUILD) return requireModule(path);
  } catch (error) {
    if (!needsImport(error)) throw error;
  }
  return importUrl(pathToFileURL(path).href);
}

/** Calls the runtime's own `import()`, even from the CommonJS build. */
export async function importUrl(url: string): Promise<unknown> {
  if (!IS_COMMONJS_BUILD) return import(/* webpackIgnore: true */ url);
  // The CommonJS build turns every `import()` into `require`, so this one is hidden in a string.
  const source = "(url) => import(url)";
  // Jest's sandbox replaces both `require` and `import()`. Since Node 20.12 this option reaches the real loader, but it
  // prints a warning, so it is used only in a sandbox.
  const importModuleDynamically = vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const isInSandbox = vm.runInThisContext("Object") !== Object;
  return (isInSandbox ? vm.runInThisContext(source, { importModuleDynamically }) : Function(`return ${source}`)())(url);
}

/** Whether `require` failed because the file is an ES module. */
export function needsImport(error: unknown): boolean {
  const { code = "", message = "" } = Object(error) as NodeJS.ErrnoException;
  return /^ERR_REQUIRE_(ESM|ASYNC_MODULE)$/.test(code) || /token 'export'|outside a module/.test(message);
}

/** False in a user's bundle, which has the lab's code but not the files that threads and reports are made from. */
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

/** A `require` that finds the package's dependencies and peers, even where a bundle that holds this code cannot. */
export function packageRequire(): NodeJS.Require {
  return createRequire(manifestPath());
}

/** The path of a file in `dist`, wherever the package is installed. */
export function builtFile(name: string): string {
  return join(dirname(manifestPath()), "dist", name);
}

export function installedVersion(): string {
  return requireModule(manifestPath()).version;
}
