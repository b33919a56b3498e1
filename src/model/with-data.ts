import type { Data } from "../kernel/data.js";

/** Whatever can carry keys of your own. They are saved and hashed with it, and no view shows them. */
export interface WithData {
  readonly data?: Data;
}
