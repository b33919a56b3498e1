import { area, overlap } from "../../grid/region.js";
import type { Region } from "../../index.js";
import { show } from "../../kernel/text.js";
import { CELL_BYTES } from "../budget.js";
import type { Reading } from "../external.js";
import { invalidMap, listNames } from "../fault.js";
import { purposeOf, terrainNamed } from "./conventions.js";
import { drawnBounds, type FeatureLayer, hasWalls, type Layout } from "./layout.js";
import type { Group } from "./model.js";
import { pathOf } from "./selectors.js";
import type { SurveyedLayer } from "./tiles.js";

type Member = SurveyedLayer | FeatureLayer;
type Level = string | number;

/** A group of layers that has walls of its own, and so may be one floor of a building. */
interface Floor {
  readonly group: Group;
  readonly path: string;
  readonly members: readonly Member[];
  readonly extent: Region;
  /** What its layers of walls are called. */
  readonly purposes: ReadonlySet<string>;
}

/**
 * Leaves out the floors that the option `level` does not name. Layers outside those groups are on every floor, and
 * the bounds stay those of the whole map, so that a stair has the same place on the floors that it joins.
 */
export function onChosenFloor(layout: Layout, { options, spend }: Reading): Layout {
  const { map, tileLayers, objectLayers } = layout;
  const wanted = [options.level ?? []].flat();
  const unmatched = new Set(wanted);
  const paths: string[] = [];
  const leftOut = new Set<Member>();
  let stacked: readonly Floor[] | undefined;

  const chooseAmong = (members: readonly Member[], depth: number): void => {
    const floors = floorsOf(members, depth, layout);
    spend(floors.length * (floors.length + wanted.length) * CELL_BYTES, map.place);
    const chosen = new Set<Floor>();
    for (const level of wanted) {
      const floor = floorCalled(level, floors, layout);
      if (floor === undefined) continue;
      chosen.add(floor);
      const leadsFurther = String(level).startsWith(`${floor.path}/`);
      if (!leadsFurther) unmatched.delete(level);
    }
    if (chosen.size === 0 && floors.some((a) => floors.some((b) => a !== b && areStacked(a, b)))) stacked ??= floors;
    for (const floor of floors) {
      paths.push(floor.path);
      if (chosen.size === 0 || chosen.has(floor)) chooseAmong(floor.members, depth + 1);
      else for (const member of floor.members) leftOut.add(member);
    }
  };
  chooseAmong([...tileLayers, ...objectLayers], 0);

  if (unmatched.size > 0 && paths.length > 0) {
    const fault = `level: ${show([...unmatched][0])} matches no group.`;
    throw invalidMap(map.place, `${fault} ${listNames("groups with walls", paths)}`);
  }
  if (stacked !== undefined) throw severalFloors(stacked, layout);
  return {
    ...layout,
    tileLayers: tileLayers.filter((member) => !leftOut.has(member)),
    objectLayers: objectLayers.filter((member) => !leftOut.has(member)),
  };
}

/** The groups with walls, among the sibling groups that hold these layers at a depth, in the file's order. */
function floorsOf(layers: readonly Member[], depth: number, { tile }: Layout): Floor[] {
  const membersOf = new Map<Group, Member[]>();
  for (const member of layers) {
    const group = member.layer.groups.at(depth);
    // A group that is called "Walls" sorts layers by what they are, and not by where.
    if (group === undefined || terrainNamed(group.name) === "wall") continue;
    if (!membersOf.has(group)) membersOf.set(group, []);
    membersOf.get(group)?.push(member);
  }
  const floors = [...membersOf].flatMap(([group, members]) => {
    const purposes = new Set(members.filter(hasWalls).map(({ layer }) => purposeOf(layer.name)));
    const extent = drawnBounds(members, tile);
    const path = pathOf(members[0].layer.groups.slice(0, depth + 1));
    return purposes.size === 0 || extent === undefined ? [] : [{ group, path, members, extent, purposes }];
  });
  return floors.sort((a, b) => a.group.index - b.group.index);
}

/** Names come before indexes, since floors are often called "1" and "2". A path also names each group on its way. */
function floorCalled(level: Level, floors: readonly Floor[], { map }: Layout): Floor | undefined {
  const name = String(level);
  const named = floors.filter(({ group, path }) => group.name === name || `${name}/`.startsWith(`${path}/`));
  if (named.length > 1) {
    throw invalidMap(map.place, `level: ${show(level)} matches ${named.length} groups. Use an index, or rename them.`);
  }
  return named.at(0) ?? (typeof level === "number" && floors.length > 1 ? floors[level] : undefined);
}

/**
 * Floors are built alike and lie over one another. That tells them from wings of a house that lie side by side, and
 * from a group of furniture inside a group of walls.
 */
function areStacked(a: Floor, b: Floor): boolean {
  const overlaps = 2 * area(overlap(a.extent, b.extent)) >= Math.min(area(a.extent), area(b.extent));
  return overlaps && [...a.purposes].some((purpose) => b.purposes.has(purpose));
}

function severalFloors(floors: readonly Floor[], { map }: Layout): Error {
  const paths = floors.map(({ path }) => path);
  const fault = "several groups have their own walls over the same tiles, like the floors of a building.";
  const fix = `Choose one with the option level, such as ${show(paths[0])}, or give it a list of those that make one floor.`;
  return invalidMap(map.place, `${fault} ${fix} ${listNames("groups with walls", paths)}`);
}
