// The words and gauges over the picture.
import type { PlayerEvent } from "wardlight";
import { KNOBS, type Update } from "../protocol.js";
import type { Connection } from "./connection.js";

const NEWS_LINES = 4;

const REFUSALS: Record<string, string> = {
  outOfReach: "That is out of reach.",
  noSuchItem: "There is nothing of the kind at hand.",
  noFreeSlot: "Your hands are full.",
};

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`index.html has no #${id}.`);
  return found;
}

export function showStatus({ replica, status }: Connection): void {
  const { self, hunts, custom } = replica.view;
  element("name").textContent = self.id;
  element("health").setAttribute("value", String(self.hp / KNOBS.players.hp));
  element("sanity").setAttribute("value", String(self.sanity / 100));
  element("relics").textContent = `${custom.relicsFound} of ${custom.relics} relics`;
  element("link").textContent = `${status} · corrections: ${replica.corrections}`;
  element("sneak").ariaPressed = String(self.sneaking);
  element("torch").ariaPressed = String(self.inventory.some((item) => item.type === "torch" && item.lit));
  for (const item of ["crucifix", "sage", "salt"]) {
    element(item).classList.toggle("spent", !self.loadout.some(({ type }) => type === item));
  }
  document.body.dataset.hunt = hunts[0]?.huntPhase ?? "";

  if (status === "offline") showEnding("The way is lost", "The connection to the server is gone.");
  else if (custom.relicsFound === custom.relics) showEnding("The abbey is at peace", "Every relic is found.");
  else if (!self.alive) showEnding("You have fallen", "The others can still finish the search.");
}

export function showEnding(title: string, text: string): void {
  element("ending-title").textContent = title;
  element("ending-text").textContent = text;
  element("ending").hidden = false;
}

export function showNews({ events, refusals }: Update): void {
  const news = element("news");
  for (const line of [...events.map(wordsFor), ...refusals.map(({ code }) => REFUSALS[code])]) {
    if (line === undefined) continue;
    news.append(Object.assign(document.createElement("li"), { textContent: line }));
    if (news.children.length > NEWS_LINES) news.firstElementChild?.remove();
  }
}

function wordsFor(event: PlayerEvent): string | undefined {
  switch (event.type) {
    case "playerAdded":
      return `${event.playerId} enters the abbey.`;
    case "playerRemoved":
      return `${event.playerId} has left.`;
    case "playerDied":
      return `${event.playerId} has fallen.`;
    case "announced":
      return `${event.playerId} has found a relic.`;
    case "huntWarningStarted":
      return "The air turns cold. Hide, or burn sage.";
    case "huntPrevented":
      return `The ${event.by} holds the ghost back.`;
    case "huntEnded":
      return "The hunt is over.";
    case "saltTriggered":
      return "Something treads in the salt.";
    default:
      return undefined;
  }
}
