import type { Config, EntityKind } from "../model/config.js";
import type { GameEvent, PlayerEvent } from "../model/events.js";
import { sagePreventionMs } from "../protection/wards.js";

/**
 * The kinds that could have caused these events. Only an event rules a kind out, never the lack of one, so a list with
 * gaps still gives the true kind among its answers.
 */
export function kindsFitting(config: Config, events: readonly (GameEvent | PlayerEvent)[], entityId: string): string[] {
  const everyKind = Object.keys(config.entities);
  let kinds = everyKind;
  let sageAtMs: number | undefined;
  const keep = (fits: (kind: EntityKind) => boolean): void => {
    kinds = kinds.filter((name) => fits(config.entities[name]));
  };
  const keepIfFreeAt = (attemptAtMs: number): void => {
    const usedAtMs = sageAtMs;
    if (usedAtMs === undefined) return;
    keep((kind) => usedAtMs + sagePreventionMs(config.protection.sage.preventionMs, kind) <= attemptAtMs);
  };

  for (const event of events) {
    if (event.type === "configChanged" || event.type === "floorEntered") [kinds, sageAtMs] = [everyKind, undefined];
    if (event.type === "smokeReleased") sageAtMs = event.atMs;
    if (!("entityId" in event) || event.entityId !== entityId) continue;
    switch (event.type) {
      case "entitySpawned":
      case "entityRemoved":
        // The id may pass to an entity of another kind.
        kinds = everyKind;
        break;
      case "saltIgnored":
        keep((kind) => kind.salt === "ignored");
        break;
      case "saltTriggered":
        keep((kind) => kind.salt !== "ignored");
        break;
      case "entitySlowed":
        keep((kind) => kind.salt === "slowed");
        break;
      case "huntWarningStarted":
        keepIfFreeAt(event.atMs);
        break;
      case "huntStarted":
        keepIfFreeAt(event.atMs - config.hunt.warningMs);
        break;
      case "huntPrevented":
        // An attempt meets sage first, so one that reached a crucifix had got past it.
        if (event.by === "crucifix") keepIfFreeAt(event.atMs);
        break;
    }
  }
  return kinds;
}
