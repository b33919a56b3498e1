import { type Action, createGame, type Position, viewFor } from "wardlight";
import { draw } from "./draw.js";
import type { Stage } from "./stage.js";
import { tell } from "./story.js";

const tick = (): Action[] => [{ type: "advance", ms: 100 }];

/** A shaken investigator holds off a spirit with all three items. */
export function playHaunting({ map, lightsOff, hero, haunt }: Stage): void {
  const story = tell(
    createGame({
      seed: 7,
      map,
      // The spirit stays put between hunts, so that the crucifix is sure to be in reach.
      config: { entities: { spirit: { roamMeters: 0 } } },
      players: [
        {
          id: "hero",
          position: hero,
          sanity: 40,
          loadout: ["crucifix", "salt", "sage"],
          inventory: [{ type: "torch", lit: true }],
        },
      ],
    }),
  );
  const along = (share: number): Position => ({
    x: hero.x + (haunt.x - hero.x) * share,
    y: hero.y + (haunt.y - hero.y) * share,
  });
  story.play(
    ...lightsOff,
    { type: "spawnEntity", id: "ghost", kind: "spirit", position: haunt },
    { type: "movePlayer", to: along(0.5), teleport: true },
    { type: "applyProtection", itemType: "crucifix", position: along(0.8) },
    { type: "applyProtection", itemType: "salt" },
    { type: "movePlayer", to: hero, teleport: true },
  );
  story.playUntil("huntPrevented", tick);
  console.log(draw(story.state, hero));

  story.playUntil("saltTriggered", tick);
  story.play(
    { type: "advance", ms: 800 },
    { type: "applyProtection", itemType: "sage" },
    { type: "updatePlayer", uvLight: true },
  );
  console.log(draw(story.state, hero));
  console.log(
    `  Under UV light the hero sees ${viewFor(story.state).footprints.length} footprint, and has 5 s to run.`,
  );
}
