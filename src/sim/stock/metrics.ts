import type { GameEvent } from "../../index.js";
import { DETECTED, HURT } from "../play/game.js";
import type { ResolvedScenario } from "../play/opening.js";
import type { BuiltInMetric, PlayerOutcome, RunRecord, StandardMetricName } from "../scenario/metrics.js";
import { isStock } from "../scenario/rules.js";

export function metricsOf({ scenario, rules }: ResolvedScenario): Readonly<Record<string, BuiltInMetric>> {
  // A ruleset may bring actors and items of its own.
  const hasRuleset = !isStock(rules);
  const hasEntities = hasRuleset || scenario.entities.some(({ count }) => count !== 0);
  const hasMonsters = hasRuleset || scenario.monsters.some(({ count }) => count !== 0);
  const hasItems = hasRuleset || scenario.players.some(({ loadout = [] }) => loadout.length > 0);
  const standard: Record<StandardMetricName, BuiltInMetric> = {
    survived: shareOf(({ fate }) => fate !== "died"),
    escaped: shareOf(({ fate }) => fate === "escaped"),
    timeAliveMs: {
      measure: ({ players }) => total(players, "timeAliveMs") / players.length,
      most: scenario.end.afterMs,
    },
    huntsStarted: countOf("huntStarted", hasEntities),
    huntsPrevented: countOf("huntPrevented", hasEntities),
    chargesSpent: countOf("chargeConsumed", hasItems),
    torchesLit: countOf("torchLit"),
    shareInLight: {
      measure: ({ players }) => total(players, "timeInLightMs") / Math.max(1, total(players, "timeAliveMs")),
      most: 1,
    },
    timedOut: shareOf(({ fate }, isTimeUp) => isTimeUp && fate === "alive"),
    monsterTorchesLit: countOf("torchLit", hasMonsters, (event) => "monsterId" in event),
  };
  return scenario.objective === undefined ? standard : { ...standard, won: shareOf(({ won }) => won === true) };
}

function shareOf(counts: (player: PlayerOutcome, isTimeUp: boolean) => boolean): BuiltInMetric {
  return {
    measure: ({ players, state, endedBy }, afterMs) =>
      players.filter((player) => counts(player, endedBy === undefined && state.timeMs >= afterMs)).length /
      players.length,
    isRate: true,
    most: 1,
  };
}

const filteredEvents = new WeakMap<RunRecord, readonly GameEvent[]>();

/** Nearly all of a run's events are moves, which no metric counts, so they are filtered out once for each run. */
function eventsBesidesMoves(run: RunRecord): readonly GameEvent[] {
  const events = filteredEvents.get(run) ?? run.events.filter((event) => !isMove(event.type));
  filteredEvents.set(run, events);
  return events;
}

function countOf(
  type: GameEvent["type"],
  canHappen = true,
  holds: (event: GameEvent) => boolean = () => true,
): BuiltInMetric {
  return {
    measure: (run) => eventsBesidesMoves(run).filter((event) => event.type === type && holds(event)).length,
    most: canHappen ? undefined : 0,
  };
}

function isMove(type: GameEvent["type"]): boolean {
  return type === "entityMoved" || type === "monsterMoved" || type === "playerMoved";
}

function total(players: readonly PlayerOutcome[], field: "timeAliveMs" | "timeInLightMs"): number {
  return players.reduce((sum, player) => sum + player[field], 0);
}

export function observe(run: RunRecord): string[] {
  const observed = new Set(run.state.entities.length > 0 ? ["entity"] : []);
  for (const event of eventsBesidesMoves(run)) for (const name of observationsIn(event)) observed.add(name);
  return [...observed];
}

/** An item that was put to use is observed under its own name. Salt counts as used only when an entity reaches it. */
function observationsIn(event: GameEvent): string[] {
  switch (event.type) {
    case "entityRemoved":
      return ["entity"];
    // Even a prevented hunt counts as a threat to a player.
    case "huntStarted":
    case "huntPrevented":
      return ["entity", "hunt", DETECTED];
    case "playerDamaged":
    case "playerDied":
      return [HURT];
    case "playerDetected":
    case "monsterAlerted":
      return [DETECTED];
    case "chargeConsumed":
      return ["charge", event.itemType];
    case "protectionItemPlaced":
      return event.itemType === "salt" ? [] : [event.itemType];
    case "saltTriggered":
    case "saltIgnored":
      return ["salt"];
    default:
      return [];
  }
}

export function inapplicableMetrics(observed: ReadonlySet<string>): string[] {
  if (observed.has("entity")) return [];
  return ["huntsStarted", "huntsPrevented", ...(observed.has("charge") ? [] : ["chargesSpent"])];
}
