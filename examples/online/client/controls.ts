// Keys, buttons and the pointer, as actions. Whether one is allowed is for the server to say.
import Phaser from "phaser";
import type { PlayerAction, Position } from "wardlight";
import { KNOBS } from "../protocol.js";
import type { Connection } from "./connection.js";
import { TILE } from "./draw/art.js";
import type { Replica } from "./replica.js";

/** A tab that was hidden comes back with one long frame, which was no walk. */
const LONGEST_FRAME_MS = 250;

/** By the id of its button, which also names its key. */
const TOOLS: Record<string, (replica: Replica) => PlayerAction | undefined> = {
  crucifix: () => ({ type: "applyProtection", itemType: "crucifix" }),
  sage: () => ({ type: "applyProtection", itemType: "sage" }),
  salt: () => ({ type: "applyProtection", itemType: "salt" }),
  torch: ({ view }) => ({
    type: view.self.inventory.some((item) => item.type === "torch" && item.lit) ? "douseTorch" : "lightTorch",
  }),
  sneak: ({ view }) => ({ type: "updatePlayer", sneaking: !view.self.sneaking }),
  take: () => ({ type: "pickUpItem" }),
  strike: ({ view, position }) => {
    const distance = (monster: { position: Position }) =>
      Phaser.Math.Distance.BetweenPoints(position, monster.position);
    const [nearest] = view.monsters.toSorted((a, b) => distance(a) - distance(b));
    return nearest && { type: "attackMonster", monsterId: nearest.id };
  },
};

export class Controls {
  readonly #keys: Map<string, Phaser.Input.Keyboard.Key | undefined>;

  constructor(
    private readonly input: Phaser.Input.InputPlugin,
    private readonly connection: Connection,
  ) {
    const { keyboard } = input;
    this.#keys = new Map("W A S D UP LEFT DOWN RIGHT".split(" ").map((name) => [name, keyboard?.addKey(name)]));
    for (const button of document.querySelectorAll<HTMLButtonElement>("button[data-key]")) {
      const use = (): void => {
        const action = TOOLS[button.id](connection.replica);
        if (action) connection.replica.act(action);
      };
      button.addEventListener("click", use);
      keyboard?.addKey(button.dataset.key ?? "").on("down", use);
    }
  }

  /** Walks for one frame. */
  update(frameMs: number): void {
    const { replica, status } = this.connection;
    const heading = this.#heading(replica.position);
    if (heading.length() === 0 || status !== "online" || !replica.view.self.alive) return;
    const speed = replica.view.self.sneaking ? KNOBS.pace.sneakMetersPerSecond : KNOBS.pace.walkMetersPerSecond;
    const { x, y } = heading.setLength((speed * Math.min(frameMs, LONGEST_FRAME_MS)) / 1000);
    replica.act({ type: "walkPlayer", by: { x, y } });
  }

  #heading(from: Position): Phaser.Math.Vector2 {
    const { activePointer, cameras } = this.input;
    if (activePointer.isDown) {
      const way = cameras.main
        .getWorldPoint(activePointer.x, activePointer.y)
        .scale(1 / TILE)
        .subtract(from);
      return way.length() > 0.5 ? way : way.reset();
    }
    const held = (...names: string[]): number => Number(names.some((name) => this.#keys.get(name)?.isDown));
    return new Phaser.Math.Vector2(held("D", "RIGHT") - held("A", "LEFT"), held("S", "DOWN") - held("W", "UP"));
  }
}
