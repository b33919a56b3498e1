import { type Action, createGame, type GameSetup, parseConfig, run, type Step } from "../../index.js";
import { own } from "../../kernel/json.js";
import { show, suggest } from "../../kernel/text.js";
import { tileUnder } from "../bots/atlas.js";
import type { Bot } from "../bots/bot.js";
import { BUILT_IN_BOTS } from "../bots/built-in.js";
import { scenarioFault, within } from "../scenario/faults.js";
import { moduleOf } from "../scenario/module.js";
import type { Scenario } from "../scenario/scenario.js";
import { castActors, musterTroops, type Troop } from "./cast.js";
import type { Metric } from "./metrics.js";
import { markersNamed } from "./places.js";
import { workingCopyOf } from "./working-map.js";

/** What is worked out once for a scenario, and shared by all its runs. */
export interface Stage {
  readonly scenario: Scenario;
  readonly setup: Omit<GameSetup, "seed">;
  readonly troops: readonly Troop[];
  /** One for each player. */
  readonly bots: readonly { readonly name: string; readonly think: Bot; readonly isBuiltIn: boolean }[];
  readonly ownMetrics: readonly (readonly [name: string, measure: Metric])[];
  /** Tile numbers: y × width + x. */
  readonly exits: ReadonlySet<number>;
}

/** Also rehearses one opening, so that whatever would spoil every run is a fault of the scenario. */
export function setStage(scenario: Scenario): Stage {
  const { map, depth } = scenario;
  const { bots: ownBots = {}, metrics = {} } = moduleOf(scenario.module);
  const bots = scenario.players.map((player, index) => {
    const ownBot = own(ownBots, player.bot);
    const think = ownBot ?? own(BUILT_IN_BOTS, player.bot)?.(player);
    if (think !== undefined) return { name: player.bot, think: think as Bot, isBuiltIn: ownBot === undefined };
    const names = Object.keys({ ...BUILT_IN_BOTS, ...ownBots });
    throw scenarioFault(
      ["players", index, "bot"],
      `got ${show(player.bot)}, which is not a bot. ${suggest(player.bot, names)}`,
    );
  });
  const players = scenario.players.map(({ bot, leaveAtMs, marker, ...player }, index) =>
    marker === undefined ? player : { ...player, position: markersNamed(map, marker, ["players", index])[0] },
  );
  const setup = { map, depth, config: parseConfig(scenario.config), players };
  const empty = within([], () => createGame({ ...setup, seed: 0 }));
  const troops = musterTroops(scenario, empty);
  for (const { path, entry } of troops) {
    const kinds = empty.config[path[0]];
    if (Object.hasOwn(kinds, entry.kind)) continue;
    throw scenarioFault(
      [...path, "kind"],
      `got ${show(entry.kind)}, which is not a kind. ${suggest(entry.kind, Object.keys(kinds))}`,
    );
  }
  const exits = map.markers.filter(({ name }) => name === "exit").map(({ position }) => tileUnder(position));
  const stage = {
    scenario,
    setup,
    troops,
    bots,
    ownMetrics: Object.entries(metrics),
    exits: new Set(exits.map(({ x, y }) => y * map.width + x)),
  };
  openRun(stage, 0);
  return stage;
}

/** The state in which a run begins, and the spawns that led to it. */
export function openRun(
  { scenario, setup, troops }: Stage,
  seed: number | string,
): Step & { readonly actions: Action[] } {
  const empty = createGame({ ...setup, map: workingCopyOf(scenario.map), seed });
  const cast = castActors(troops, empty);
  const actions = cast.map(({ action }) => action);
  const opening = within([], () => run(empty, actions));
  if (opening.refusal === undefined) return { ...opening, actions };
  const { index = 0, message, code } = opening.refusal;
  const { path } = cast[index].troop;
  throw code === "idTaken"
    ? scenarioFault([...path, "id"], `${message} Choose another.`)
    : scenarioFault([...path, "position"], `${message} Choose a free tile of floor.`);
}
