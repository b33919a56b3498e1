import type { Frame } from "../recording.js";

// How the user's own players, kinds, items and markers are told apart. The screen, its key and the status share these.

/** A letter or two on a colour. */
export interface Badge {
  readonly label: string;
  readonly color: string;
}

/** Each by its name, in the order of first appearance. */
export type Cast = Readonly<Record<"players" | "kinds" | "items" | "markers", ReadonlyMap<string, Badge>>>;

const PLAYER_COLORS = ["#ffffff", "#8fd3ff", "#f5b8dd", "#f0e98a"];
const THING_COLORS = ["#e58fc2", "#6cc3f5", "#4fd1a5", "#ffb454", "#9d9cff", "#d8d8d8"];

export function castOf(frames: readonly Frame[]): Cast {
  const [players, kinds, items, markers] = [0, 1, 2, 3].map(() => new Set<string>());
  for (const [index, frame] of frames.entries()) {
    for (const { id } of frame.players) players.add(id);
    for (const { kind } of frame.monsters) kinds.add(kind);
    for (const { item } of frame.groundItems) if (item.type === "other") items.add(item.name);
    if (frame.map !== frames[index - 1]?.map) for (const { name } of frame.map?.markers ?? []) markers.add(name);
  }
  markers.delete("exit");
  return {
    players: badgesOf(players, PLAYER_COLORS),
    kinds: badgesOf(kinds, ["#9fd38a"]),
    items: badgesOf(items, THING_COLORS),
    markers: badgesOf(markers, [...THING_COLORS].reverse(), 2),
  };
}

/** The initial alone where it is enough, else two letters, and else the initial with a number. */
function badgesOf(names: ReadonlySet<string>, colors: readonly string[], fewestLetters = 1): Map<string, Badge> {
  const startOf = (name: string, length: number): string => [...name].slice(0, length).join("").toLowerCase();
  const counts = new Map<string, number>();
  for (const name of names) {
    for (const start of new Set([startOf(name, 1), startOf(name, 2)])) counts.set(start, (counts.get(start) ?? 0) + 1);
  }
  return new Map(
    [...names].map((name, index) => {
      const starts = [1, 2].slice(fewestLetters - 1).map((length) => startOf(name, length));
      const start = starts.find((each) => counts.get(each) === 1) ?? `${startOf(name, 1)}${index + 1}`;
      return [
        name,
        { label: start.replace(/^./u, (first) => first.toUpperCase()), color: colors[index % colors.length] },
      ];
    }),
  );
}

/** Its kind's initial, and the number that the log calls it by: "K3" is koboldSlinger 3. */
export function monsterLabel({ kinds }: Cast, monster: { readonly id: string; readonly kind: string }): string {
  const { label } = kinds.get(monster.kind) as Badge;
  const number = /(?<!\d)\d\d?$/.exec(monster.id)?.[0];
  return number === undefined ? label : [...label][0] + number;
}
