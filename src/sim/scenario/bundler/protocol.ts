// The lab imports only this file of the bundler, so it never loads esbuild itself.

/** One of the files that a module is made of. */
export interface TracedFile {
  readonly path: string;
  /** For each import, the index of its file among the traced files, or a name if the file is not the user's. */
  readonly imports: readonly (number | string)[];
}

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx)$/.test(path);
}
