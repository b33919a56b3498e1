import type { Action, GameEvent, Step } from "wardlight";

export interface Played {
  readonly action: Action;
  readonly result: Step;
}

/** A game's actions and events as lines of text, so that a diff shows what a change of hashes means. */
export function tellStory(game: readonly Played[]): string {
  const lines = game.flatMap(({ action, result: { events, refusal } }, index) => {
    // An entity moves on every tick, which would bury all else.
    const strides = events.filter(({ type }) => type === "entityMoved");
    const told = events.filter((event) => event.type !== "entityMoved" || event === strides.at(-1));
    return [
      `${index}: ${fieldsOf(action)}`,
      ...told.map(eventLine),
      ...(refusal ? [`  refused: ${refusal.code}`] : []),
    ];
  });
  return `${lines.join("\n")}\n`;
}

function eventLine({ atMs, ...event }: GameEvent): string {
  return `  ${String(atMs).padStart(6)} ${fieldsOf(event)}`;
}

function fieldsOf({ type, ...fields }: { readonly type: string }): string {
  const values = Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value).replaceAll('"', "")}`);
  return [type, ...values.sort()].join(" ");
}
