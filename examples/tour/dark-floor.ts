import { type Action, createGame, viewFor } from "wardlight";
import { draw } from "./draw.js";
import type { Stage } from "./stage.js";
import { tell } from "./story.js";

const END_TURN: Action = { type: "endTurn" };

/** A goblin searches the dark with its torch, and the hero ends up with it. */
export function playDarkFloor({ map, lightsOff, hero, den }: Stage): void {
  const story = tell(createGame({ seed: 7, map, players: [{ id: "hero", position: hero }] }));
  const torch = { type: "torch", id: "torch" } as const;
  story.play(...lightsOff, {
    type: "spawnMonster",
    id: "goblin",
    kind: "goblin",
    position: den,
    alerted: true,
    pocketConsumable: torch,
  });
  story.playUntil("torchLit", () => [END_TURN]);
  // The goblin may be too far off for a picture that has the hero in its middle.
  const [{ position: goblin }] = story.state.monsters;
  console.log(draw(story.state, { x: (hero.x + goblin.x) / 2, y: (hero.y + goblin.y) / 2 }));

  const isBeside = (): boolean =>
    viewFor(story.state).monsters.some(
      ({ position }) => Math.abs(position.x - hero.x) <= 1 && Math.abs(position.y - hero.y) <= 1,
    );
  story.playUntil("itemDropped", () =>
    isBeside() ? [{ type: "attackMonster", monsterId: "goblin" }, END_TURN] : [END_TURN],
  );
  console.log(draw(story.state, hero));

  story.play({ type: "movePlayer", to: story.state.groundItems[0].position, teleport: true }, { type: "pickUpItem" });
}
