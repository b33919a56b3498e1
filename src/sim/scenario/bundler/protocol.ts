// What the lab and the bundler's program both need. The lab imports nothing else from this folder, so it never loads esbuild.

/** One of the files that a module is made of. */
export interface TracedFile {
  readonly path: string;
  /** For each import: the index of the imported file in the list of traced files, or a name if it is not the user's file. */
  readonly imports: readonly (number | string)[];
}

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx)$/.test(path);
}
