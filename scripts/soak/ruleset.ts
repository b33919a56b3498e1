import { type Action, defineRuleset, type Position, playerOf } from "wardlight";
import * as z from "zod/mini";

const tilesBetween = (a: Position, b: Position): number => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** A game with every kind of function, whose reactions heal, refuel, teleport, spawn and change floors. None may fail. */
export const vigil = defineRuleset({
  name: "vigil",
  version: 2,
  config: { monsters: { moth: { extends: "bat", damage: 0 } } },
  knobs: z.object({
    bounty: z._default(z.int().check(z.gte(0), z.lte(20)), 3),
    odds: z.prefault(z.object({ blink: z._default(z.number().check(z.gte(0), z.lte(0.2)), 0.02) }), {}),
  }),
  data: z.object({ embers: z._default(z.int().check(z.gte(0), z.lte(99)), 5) }),
  actions: {
    refuel: {
      input: z.object({ itemId: z.string() }),
      byPlayers: true,
      oncePerTurn: true,
      apply({ state, data }, { playerId, itemId }) {
        const torch = playerOf(state, playerId).inventory.find(({ id }) => id === itemId);
        if (torch?.type !== "torch") return { code: "noTorch", message: "Hold a torch." };
        // Without an ember the last of these is refused, and the first two are undone.
        return [
          { type: "removeItem", itemId },
          { type: "addItem", item: { ...torch, fuel: 50 }, to: { playerId } },
          { type: "setData", data: { embers: data.embers - 1 } },
        ];
      },
      choices: ({ state }, playerId) => playerOf(state, playerId).inventory.map(({ id }) => ({ itemId: id })),
    },
    bless: {
      apply: ({ state }) =>
        state.players.map(
          ({ id, alive }) => alive && [{ type: "updatePlayer", playerId: id, hp: state.config.players.hp }],
        ),
      choices: () => [{}],
    },
  },
  instead: {
    attackMonster: ({ random }, action) => [{ ...action, damage: Math.floor(random() * 9) }],
    // With no such function for walkPlayer, a client's would be refused.
    movePlayer: ({ data }) => (data.embers === 0 ? { code: "cold", message: "Find an ember first." } : undefined),
    walkPlayer: (_, action) => [{ ...action, by: { x: action.by.x / 2, y: action.by.y / 2 } }],
    removeLight: (_, { id }) => (id === "brazier" ? { code: "bolted", message: "It is bolted down." } : undefined),
  },
  on: {
    monsterAttacked: ({ random }, { playerId, monsterId }) => [
      { type: "damagePlayer", playerId, amount: Math.floor(random() * 2), by: monsterId },
    ],
    monsterDied: ({ data, knobs }, { position }) => [
      { type: "setData", data: { embers: data.embers + knobs.bounty } },
      { type: "announce", name: "slain", position, audience: "witnesses" },
    ],
    announced: ({ random }, { name }) => name === "slain" && random() < 0.5 && [{ type: "vigil/bless" }],
    playerDied: ({ before }, { playerId, position }) =>
      before.map !== null && [{ type: "spawnMonster", kind: "moth", position, data: { of: playerId } }],
    huntEnded: ({ state, random }) => random() < 0.2 && [{ type: "enterFloor", map: state.map }],
  },
  onFloor: ({ state }) =>
    state.players.map(({ position }, index) => ({
      type: "setLight",
      id: `hearth-${index}`,
      position,
      radius: 3,
      intensity: 120,
    })),
  onTick: ({ state, knobs, random }) =>
    state.entities.map(
      ({ id, home }) => random() < knobs.odds.blink && [{ type: "moveEntity", entityId: id, to: home, teleport: true }],
    ),
  onTurn: ({ state }) =>
    state.monsters.map(({ id, kind, position }): Action | false => {
      const light = state.lights.find((each) => tilesBetween(each.position, position) <= 6);
      return kind === "moth" && { type: "updateMonster", monsterId: id, goal: light?.position ?? null };
    }),
  view: ({ data }) => ({ embers: data.embers }),
  migrate: (stored) => stored,
});
