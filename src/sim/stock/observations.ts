import type { GameEvent } from "../../index.js";
import { DETECTED, HURT } from "../play/game.js";
import type { RunRecord } from "../scenario/metrics.js";
import { eventsBesidesMoves } from "./metrics.js";

export function observe(run: RunRecord): string[] {
  const observed = new Set(run.state.entities.length > 0 ? ["entity"] : []);
  for (const event of eventsBesidesMoves(run)) for (const name of observationsIn(event)) observed.add(name);
  return [...observed];
}

/** An item goes by its own name where it was put to use. Salt is of no use until an entity comes upon it. */
function observationsIn(event: GameEvent): string[] {
  switch (event.type) {
    case "entityRemoved":
      return ["entity"];
    // Even a hunt that is prevented has come for a player.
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
