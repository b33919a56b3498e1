import type { Entity, Player } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { nameOf } from "../../../moves/move.js";
import { element } from "../../pages/dom.js";
import { actorName, describeValue } from "../../words/describe.js";
import type { Scene } from "./scene.js";

// The parts of the player that are text: the goal, who is how, and what the ruleset shows a player.

const MOST_STATUS_LINES = 12;

export function panelsOf(scene: Scene, seenBy: string | undefined, followed: string | undefined): HTMLElement[] {
  const { goal, views } = scene.state;
  const tasks = goal.map(({ text, isDone, progress }) =>
    element(
      "p",
      isDone ? "task success" : "task",
      element("span", "name", printable(text)),
      progress ? ` (${printable(progress)})` : "",
    ),
  );
  const facts = (views.find(({ id }) => id === followed)?.facts ?? []).map(([name, value]) => line("", name, value));
  return [
    ...panel("goal", "The goal", tasks),
    ...panel("status", "Now", statusLines(scene, seenBy)),
    ...panel("facts", `The view of ${printable(followed ?? "")}`, facts),
  ];
}

function panel(className: string, title: string, lines: readonly HTMLElement[]): HTMLElement[] {
  return lines.length === 0 ? [] : [element("div", className, element("h3", "", title), ...lines)];
}

function line(tone: string, name: string, words: string): HTMLElement {
  return element("p", tone, element("span", "name", printable(name)), ` ${printable(words)}`);
}

function statusLines({ state, sight }: Scene, playerId: string | undefined): HTMLElement[] {
  const isHaunted = state.entities.length > 0;
  if (playerId !== undefined) {
    const self = sight?.view?.self;
    const alarms =
      sight?.view?.hunts.map(({ entityId, huntPhase }) =>
        line("hunt", entityId, huntPhase === "hunting" ? "hunts" : "warns"),
      ) ?? [];
    return [
      line(self?.alive === false ? "harm" : "", playerId, self ? playerWords(self, isHaunted) : "is not on the floor"),
      ...alarms,
    ];
  }
  return [
    ...state.players.map((player) => line(player.alive ? "" : "harm", player.id, playerWords(player, isHaunted))),
    ...(state.players.length === 0 ? [line("", "Nobody is on the floor.", "")] : []),
    ...state.entities.map((entity) =>
      line(/warning|hunting/.test(entity.huntPhase) ? "hunt" : "", actorName(entity), entityWords(entity)),
    ),
  ].slice(0, MOST_STATUS_LINES);
}

function playerWords({ alive, hp, sanity, loadout, inventory }: Player, isHaunted: boolean): string {
  const counts = new Map<string, number>();
  for (const item of inventory) {
    const name = item.type === "torch" && item.lit ? "lit torch" : nameOf(item);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const items = [
    ...loadout.map(({ type, charges }) => (charges > 1 ? `${type} (${charges})` : type)),
    ...[...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)),
  ];
  const words = [`${describeValue(hp)} hp`, isHaunted && `sanity ${sanity}`, items.join(", ")];
  return alive ? words.filter(Boolean).join(" · ") : "is dead";
}

function entityWords({ id, kind, huntPhase, heldUntilMs, blindUntilMs, slowedUntilMs }: Entity): string {
  const effects = [
    heldUntilMs !== null && "held by sage",
    blindUntilMs !== null && "blind",
    slowedUntilMs !== null && "slowed",
  ];
  return [actorName({ id, kind }) === id && kind, huntPhase, ...effects].filter(Boolean).join(" · ");
}
