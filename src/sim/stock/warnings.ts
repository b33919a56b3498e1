import { findPath, type GameMap, type Position } from "../../index.js";
import { show } from "../../kernel/text.js";
import { exitsOf } from "../bots/atlas.js";
import type { GameScenario, SampleOpening } from "../play/game.js";
import type { BotSetup } from "../play/line-up.js";
import { reachableGround } from "../play/places.js";
import { isStock } from "../scenario/rules.js";
import { objectivesOf, type Scenario } from "../scenario/scenario.js";
import { type LruCache, lruCache } from "../system/lru-cache.js";
import { tilesToCampOn } from "./bots/camper.js";
import { isInside, requiredMs } from "./objectives.js";

/** The most exits or camping tiles to find paths to. A map with more exits is assumed to have one within reach. */
const MOST_PLACES_TRIED = 8;

export function warningsBefore(prepared: GameScenario): string[] {
  const { sampleOpenings, scenario } = prepared;
  const ofMaps = sampleOpenings.flatMap((opening) => {
    const choice = scenario.mapChoices?.find(({ map }) => map === opening.map);
    const name = choice === undefined ? "the map" : `the map ${show(choice.name)}`;
    return [
      startWarning(scenario, opening, name),
      exitWarning(prepared, opening, name),
      ...roomWarnings(prepared, opening, name),
      ...campWarnings(prepared, opening, name),
    ];
  });
  return [...ofMaps, ...objectiveWarnings(prepared), ...lateLeavers(prepared)].filter((warning) => warning !== false);
}

export function warningsAfter({ sampleOpenings }: GameScenario, observed: ReadonlySet<string>): string[] {
  return observed.has("hunt") || sampleOpenings.every(({ entities }) => entities.length === 0)
    ? []
    : ["entities: there was no hunt in any run. Lower the players' sanity, raise its drain, or let them stay longer."];
}

function startWarning({ players }: Scenario, { map, starts }: SampleOpening, mapName: string): string | false {
  const index = players.findIndex(({ position, marker }) => position === undefined && marker === undefined);
  return (
    index >= 0 &&
    !map.markers.some(({ name }) => name === "player") &&
    `players[${index}]: ${mapName} has no start, so they begin on its first free tile, (${starts[index].x}, ${starts[index].y}). Draw an @, or give a position.`
  );
}

function exitWarning(
  { scenario, rules, bots }: GameScenario,
  { map, starts }: SampleOpening,
  mapName: string,
): string | false {
  const index = bots.findIndex((bot) => seeksExit(bot, scenario));
  // A ruleset may have its own way out, or may open the way to an exit.
  if (index < 0 || !isStock(rules)) return false;
  const seeker = `players[${index}]: the bot ${show(bots[index].name)} seeks an exit`;
  if (scenario.end.atExit === false)
    return `${seeker}, and with end.atExit off nobody can leave. Remove that, or add a ruleset.`;
  const exits = exitsOf(map);
  if (exits.length === 0)
    return `${seeker}, and ${mapName} has none. Draw a >, or add the marker "exit" under map.markers.`;
  return (
    !reachesAny(map, starts[index], exits) &&
    `${seeker}, and on ${mapName} no way leads to one. Open a way, or move it.`
  );
}

function seeksExit({ builtInName, leaveAtMs }: BotSetup, { objective }: Scenario): boolean {
  if (builtInName === "investigator" || builtInName === "unprotected") return leaveAtMs !== undefined;
  if (builtInName === "camper") return leaveAtMs !== undefined || objective !== undefined;
  return builtInName !== undefined;
}

/** The answer is cached, since every variant of a scenario asks the same question. */
const answersByMap = new WeakMap<GameMap, LruCache<boolean>>();

function reachesAny(map: GameMap, start: Position, exits: readonly Position[]): boolean {
  const answers = answersByMap.get(map) ?? lruCache(1);
  answersByMap.set(map, answers);
  return answers(
    `${start.x},${start.y}`,
    () => exits.length > MOST_PLACES_TRIED || exits.some((exit) => findPath(map, start, exit) !== null),
  );
}

function roomWarnings({ scenario, rules }: GameScenario, { map, starts }: SampleOpening, mapName: string): string[] {
  const wanted = objectivesOf(scenario).flatMap((objective) => ("room" in objective ? objective.room : []));
  if (!isStock(rules) || wanted.length === 0) return [];
  const reachable = reachableGround(map, starts);
  return map.rooms
    .filter((room) => wanted.includes(room.id) && !reachable.some((tile) => isInside(room, tile)))
    .map(
      ({ id }) => `objective: on ${mapName} no way leads into the room ${show(id)}. Open a way, or name another room.`,
    );
}

function campWarnings({ bots, rules }: GameScenario, { map, starts }: SampleOpening, mapName: string): string[] {
  return bots.flatMap(({ builtInName, options }, index) => {
    const tiles = builtInName === "camper" ? tilesToCampOn(options) : [];
    const isOffMap = ({ x, y }: Position): boolean => x >= map.width || y >= map.height;
    // A ruleset may open the way to a tile.
    const isBarred = (tile: Position): boolean => isStock(rules) && findPath(map, starts[index], tile) === null;
    const tile = tiles.find(isOffMap) ?? tiles.slice(0, MOST_PLACES_TRIED).find(isBarred);
    if (tile === undefined) return [];
    const problem = isOffMap(tile) ? `is outside ${mapName}` : `cannot be walked to on ${mapName}`;
    return `players[${index}].bot.options.at: the tile (${tile.x}, ${tile.y}) ${problem}. Choose another.`;
  });
}

function objectiveWarnings({ scenario, rules, sampleOpenings }: GameScenario): (string | false)[] {
  const objectives = objectivesOf(scenario);
  const { afterMs } = scenario.end;
  const hasClues = scenario.players.some(({ loadout = [] }) => loadout.includes("salt") || loadout.includes("sage"));
  const longestMs = Math.max(0, ...objectives.map(requiredMs));
  return [
    isStock(rules) &&
      objectives.some((each) => !("room" in each)) &&
      sampleOpenings.every(({ entities }) => entities.length === 0) &&
      "objective: it needs an entity, and there is none. Add one under entities.",
    isStock(rules) &&
      objectives.some((each) => "identify" in each) &&
      !hasClues &&
      "objective: only salt and sage give clues to a kind, and nobody carries either. Add one to a loadout.",
    longestMs >= afterMs && `objective: it takes ${longestMs} ms, and a run stops after ${afterMs}. Raise end.afterMs.`,
  ];
}

function lateLeavers({ scenario: { end }, bots }: GameScenario): (string | false)[] {
  const index = bots.findIndex(({ leaveAtMs = 0 }) => leaveAtMs >= end.afterMs);
  return [
    index >= 0 &&
      `players[${index}].leaveAtMs: a run stops after ${end.afterMs} ms, before they leave. Lower it, or raise end.afterMs.`,
  ];
}
