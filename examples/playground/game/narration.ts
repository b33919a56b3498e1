import type { Player, PlayerEvent, SeenMonster } from "wardlight";
import type { Scene } from "../scenes/scene.js";
import { figureText } from "./messages.js";

export const TONES = ["plain", "flame", "danger", "ward"] as const;

export interface LogLine {
  readonly atMs: number;
  readonly tone: (typeof TONES)[number];
  readonly text: string;
  readonly topic?: string;
}

/** The rules spend an item's last charge and then tell what it did. A reader expects it the other way round. */
export function causesFirst(events: readonly PlayerEvent[]): PlayerEvent[] {
  const rank = ({ type }: PlayerEvent): number => Number(type === "protectionItemDepleted");
  return events.toSorted((a, b) => a.atMs - b.atMs || rank(a) - rank(b));
}

/** An event in words, or nothing for one that the canvas tells well enough. */
export function narrate(
  scene: Scene,
  event: PlayerEvent,
  self: Player,
  monsters: readonly SeenMonster[],
): LogLine | undefined {
  const line = (tone: LogLine["tone"], text: string): LogLine => ({ atMs: event.atMs, tone, text });
  const monsterId = "monsterId" in event ? event.monsterId : undefined;
  const kind = monsters.find(({ id }) => id === monsterId)?.kind ?? "monster";
  const ownTorch = self.inventory.length > 1 ? "one of your torches" : "your torch";

  switch (event.type) {
    case "torchLit":
      return line("flame", monsterId ? `The ${kind} lights its torch.` : `You light ${ownTorch}.`);
    case "torchDoused":
      return line("plain", `You put out ${ownTorch}.`);
    case "torchBurnedOut":
      return line("plain", event.playerId ? "A torch burns out in your hand." : "A torch burns out.");
    case "itemDropped":
      return monsterId ? line("flame", `The ${kind} drops its torch.`) : undefined;
    case "itemPickedUp": {
      const item = self.inventory.find(({ id }) => id === event.itemId);
      return line("flame", `You pick up the ${item?.type === "other" ? item.name : (event.itemType ?? "torch")}.`);
    }
    case "floorEntered":
      return line("ward", "You go down the stairs.");
    case "announced": {
      const words = scene.announcements?.[event.name];
      return words && line(words.tone, words.text);
    }
    case "doorOpened":
      return line("plain", "A door creaks open.");
    case "monsterAlerted":
      return line("plain", `The ${kind} notices something.`);
    case "monsterDamaged":
      return line("plain", `You strike the ${kind} for ${figureText(event.amount)}.`);
    case "monsterDied":
      return line("ward", `The ${kind} falls.`);
    case "playerDamaged":
      return line("danger", `You are hit for ${figureText(event.amount)}: ${figureText(event.hp)} left.`);
    case "playerDied":
      return line("danger", "You die.");

    case "investigationStarted":
      return line("plain", "The door locks behind you.");
    case "protectionItemPlaced":
      return line("ward", event.itemType === "salt" ? "You pour the salt." : "You set down a crucifix.");
    case "protectionItemDepleted":
      return line("plain", `The ${event.itemType} is used up.`);
    case "smokeReleased":
      return line("ward", "Sage smoke fills the air.");
    case "huntPrevented":
      return line(
        "ward",
        event.by === "sage" ? "The sage stops a hunt." : `The crucifix stops a hunt: ${event.chargesRemaining} left.`,
      );
    case "huntWarningStarted":
      return line("danger", "The air turns cold. A hunt is coming.");
    case "huntStarted":
      return line("danger", "It hunts.");
    case "playerDetected":
      return line("danger", "It has seen you.");
    case "huntEnded":
      return line("plain", "The hunt is over.");
    case "entityBlinded":
      return line("ward", `The smoke blinds it for ${event.durationMs / 1000} s.`);
    case "saltTriggered":
      return line("ward", "It treads in the salt.");
    case "saltIgnored":
      return line("ward", "It drifts over the salt, and not a grain moves.");
    case "entitySlowed":
      return line("ward", "The salt slows it.");
    default:
      return undefined;
  }
}
