/** A save or a replay, or part of one, that has not been checked yet. */
export type Stored = Record<string, unknown>;

/** A change in the shape of the state. A field that is only added needs none: it is absent until it is used. */
export interface Migration {
  /** Turns a state of one format version into the next. It runs before the state is checked. */
  up(older: Stored): Stored;
  /**
   * Undoes `up` exactly, and loses nothing. Every state is hashed in the shape of version 1, so that the hashes in
   * older files hold. What the older shape could not say stays as it is.
   */
  down(newer: Stored): Stored;
}

/** The first is from version 1 to version 2, and so on. */
export const MIGRATIONS: readonly Migration[] = [];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

export function asVersion1(state: Stored): Stored {
  const undone = MIGRATIONS.slice(0, (state.formatVersion as number) - 1).reduceRight(
    (newer, { down }) => down(newer),
    state,
  );
  return { ...undone, formatVersion: 1 };
}
