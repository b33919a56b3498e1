import { test } from "vitest";
import { findPath, lightAt, parseMap, playerOf } from "wardlight";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkInvariants, checkRule } from "wardlight/testing";
import { legend } from "../../examples/stealth/generator.js";
import { heist } from "../../examples/stealth/heist.js";
import { reaches, sconcesOf } from "../../examples/stealth/sconces.js";
import { isKey } from "../../examples/stealth/thief.js";
import { marked } from "../../examples/stealth/tiles.js";

// Small, so that generated players soon meet all that is on it. Its stairs lead to generated floors.
const map = parseMap(
  `
  ##S####S###
  #@..*v#..p#
  #k..###...#
  #.........#
  #.......p.#
  ###########
  `,
  { legend },
);
const config = arbitraryConfig({
  ruleset: heist,
  pinned: heist.parseConfig(),
  ranges: { "custom.relightChance": { min: 0.5, max: 1 }, "custom.guards": { min: 1, max: 2 } },
});
const game = arbitraryGame({ ruleset: heist, map, config, players: { min: 1, max: 2 }, monsters: 0, entities: 0 });
const played = { ruleset: heist, game, actors: "players", runs: 20 } as const;

// By chance alone, few players would come to hold the key.
const keyCarriers = arbitraryActions({
  ruleset: heist,
  types: ["movePlayer", "pickUpItem", "dropItem", "heist/throw", "heist/unlock"],
  weights: { pickUpItem: 20, "heist/unlock": 20 },
});

test("no action, a host's included, breaks the library's invariants", () => {
  checkRule({ ruleset: heist, game, runs: 10, holds: (before, _, step) => checkInvariants(before, step) });
});

test("a door is unlocked only by one who held the key", () => {
  checkRule({
    ruleset: heist,
    game,
    runs: 20,
    actions: keyCarriers,
    whenEvent: "tileChanged",
    holds: (before, action) =>
      action.type === "heist/unlock" && playerOf(before, action.playerId).inventory.some(isKey),
  });
});

test("while the stairs are locked away, the key is in a hand or within a walk", () => {
  const walks = (state, to) => findPath(state, marked(state, "player")[0], to) !== null;
  checkRule({
    ...played,
    holds: (_before, _action, { state }) =>
      [...marked(state, "stairs"), ...marked(state, "exit")].some((stairs) => walks(state, stairs)) ||
      state.players.some(({ inventory }) => inventory.some(isKey)) ||
      state.groundItems.some(({ item, position }) => isKey(item) && walks(state, position)),
  });
});

test("a sconce goes out only within a thief's reach", () => {
  checkRule({
    ...played,
    whenEvent: "doused",
    holds(before, action, { state }) {
      const doused = sconcesOf(state).filter(({ on }, index) => !on && sconcesOf(before)[index].on);
      return doused.length === 1 && reaches(playerOf(before, action.playerId).position, doused[0]);
    },
  });
});

test("no sconce is relit more often than it was doused", () => {
  const count = (events, name, { x }) => events.filter((event) => event.name === name && event.position.x === x).length;
  checkRule({
    ...played,
    whenEvent: "relit",
    holds(_before, _action, step, { events }) {
      const all = [...events, ...step.events];
      return sconcesOf(step.state).every(
        ({ position }) => count(all, "relit", position) <= count(all, "doused", position),
      );
    },
  });
});

test("a lurker that begins a turn in the light bites nobody", () => {
  const litLurkers = (state) =>
    state.monsters
      .filter(
        ({ kind, position }) => kind === "lurker" && lightAt(state, position) >= state.config.custom.fearBrightness,
      )
      .map(({ id }) => id);
  checkRule({
    ...played,
    when: (before, action) => action.type === "endTurn" && litLurkers(before).length > 0,
    holds: (before, _, { events }) =>
      !events.some((event) => event.type === "monsterAttacked" && litLurkers(before).includes(event.monsterId)),
  });
});
