import { expect, test } from "vitest";
import { entityStatus, terrainAt } from "wardlight";
import { arbitraryConfig, arbitraryGame, checkInvariants, checkRule } from "wardlight/testing";
import { haunting as ruleset } from "../../examples/haunting/ruleset.js";
import { house } from "./haunting-house.js";

/** So small that players who wander at random come upon every fixture, and upon the ghost. */
const map = house(
  `
  #########
  #_.s'.s.#
  #...#.f@#
  #####D###
  ####@v###
  #########
  `,
  [
    { id: "study", x: 1, y: 1, width: 3, height: 2 },
    { id: "hall", x: 5, y: 1, width: 3, height: 2 },
  ],
);
const FRONT_DOOR = { x: 5, y: 3 };

const config = arbitraryConfig({
  ruleset,
  pinned: ruleset.parseConfig({ sanity: { start: 50 }, hunt: { attemptChancePerSecond: 0.5 } }),
  ranges: {
    "custom.readings": { min: 1, max: 2 },
    "custom.maxLitRooms": { min: 1, max: 2 },
    "custom.reachMeters": { min: 2, max: 4 },
    "custom.topSpeedFactor": { min: 1, max: 5 },
    "hunt.graceMs": { min: 0, max: 40_000 },
  },
});
const game = arbitraryGame({ ruleset, map, config, depth: 4, monsters: 0, entities: 0 });

/** Whatever the players do, and however long they wait. */
const always = (rule) => checkRule({ ruleset, game, actors: "players", runs: 25, ...rule });

const isHunting = ({ entities }) => entities.some(({ huntPhase }) => huntPhase === "hunting");
const isClosing = (event) => event.type === "announced" && event.name === "caseClosed";

test("the library's invariants hold, and none of the rules' own actions is refused", () => {
  const report = always({
    holds(before, _action, step) {
      checkInvariants(before, step);
      expect(step.refusals).toBeUndefined();
    },
  });
  expect(report.neverTried).toEqual([]);
});

test("the front door is locked exactly during a hunt", () => {
  always({
    holds: (_before, _action, { state }) => (terrainAt(state, FRONT_DOOR) === "lockedDoor") === isHunting(state),
  });
});

test("nobody sees the ghost outside a hunt", () => {
  always({
    holds: (_before, _action, { state }) =>
      isHunting(state) || state.players.every(({ id }) => ruleset.viewFor(state, id).entities.length === 0),
  });
});

test("a room is lit exactly when its switch and the power are on, and never too many", () => {
  always({
    holds(_before, _action, { state: { data, config, switchedOffRoomIds } }) {
      const lit = map.rooms.map(({ id }) => id).filter((id) => !switchedOffRoomIds.includes(id));
      expect(new Set(lit)).toEqual(new Set(data.powerOn ? data.switchedOn : []));
      expect(lit.length).toBeLessThanOrEqual(config.custom.maxLitRooms);
    },
  });
});

test("only a ghost with the knob gathers speed, and never past the top", () => {
  always({
    when: isHunting,
    holds(_before, _action, { state }) {
      const { ghosts, topSpeedFactor } = state.config.custom;
      return state.entities.every(
        ({ id, kind }) =>
          entityStatus(state, id).speedFactor <= (ghosts[kind].speedGainPerSecond > 0 ? topSpeedFactor : 1),
      );
    },
  });
});

test("a case is closed once, and no hunt starts after that", () => {
  always({
    when: (_before, _action, { events }) => events.some(isClosing),
    holds: (_before, _action, step) => !step.events.some((event) => isClosing(event) || event.type === "huntStarted"),
  });
});

test("a case is lost only after each player's death", () => {
  always({
    whenEvent: "caseClosed",
    holds(_before, _action, step, { events }) {
      const deaths = [...events, ...step.events].filter(({ type }) => type === "playerDied");
      return (step.state.data.outcome === "lost") === (deaths.length === step.state.players.length);
    },
  });
});
