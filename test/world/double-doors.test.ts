import { expect, test } from "vitest";
import { after, at, eventsOf, gameOn, play, typesOf } from "../support/scene.js";

const PINCH = "@+\n+.";

test("a player who steps between two closed doors opens one, and passes on the next try", () => {
  const first = play(gameOn(PINCH), { type: "movePlayer", to: at(1, 1) });
  expect(first.events).toMatchObject([{ type: "doorOpened", position: at(1, 0) }]);
  expect(after(first.state, { type: "movePlayer", to: at(1, 1) }).players[0].position).toEqual(at(1, 1));
});

test("a step past a single closed door opens nothing", () => {
  expect(typesOf(play(gameOn("@+\n.."), { type: "movePlayer", to: at(1, 1) }))).toEqual([
    "playerMoved",
    "noiseEmitted",
  ]);
});

test.each([
  [
    "monster",
    "monsterMoved",
    [
      { type: "spawnMonster", kind: "wolf", position: at(0, 0) },
      { type: "emitNoise", position: at(2, 2), volume: 9 },
    ],
  ],
  ["entity", "entityMoved", [{ type: "spawnEntity", kind: "spirit", position: at(0, 0) }]],
])("a %s opens one of two closed doors before it leaves between them", (_, moved, arrival) => {
  const walk = play(gameOn(".+#\n+..\n#.."), ...arrival, { type: "advance", ms: 5000 });
  const leaving = eventsOf(walk, moved).find(({ position }) => position.x >= 0.5 || position.y >= 0.5);
  expect(eventsOf(walk, "doorOpened")[0].atMs).toBeLessThan(leaving.atMs);
});
