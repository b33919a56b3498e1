import { type Draft, emit, removeAt } from "../world/draft.js";

const TRACES = [
  { list: "smoke", ending: "smokeCleared" },
  { list: "footprints", ending: "footprintFaded" },
] as const;

/** Removes the smoke and footprints whose time is up. */
export function fadeTraces(draft: Draft): void {
  for (const { list, ending } of TRACES) {
    for (let index = 0; index < draft[list].length; index++) {
      const { position, untilMs } = draft[list][index];
      if (untilMs > draft.timeMs) continue;
      removeAt(draft, list, index--);
      emit(draft, { type: ending, atMs: draft.timeMs, position });
    }
  }
}
