import fc from "fast-check";
import * as z from "zod/mini";
import { defineRuleset, lightAt, parseMap } from "../../src/index.js";
import { arbitraryActions, arbitraryGame } from "./games.js";

/** Stands in all data, and in each announcement that is not for everyone. */
export const SECRET = "hush";

const CELLAR = parseMap("@..+..\n.#.#._\n......");

const pick = ({ random }, list) => list[Math.floor(random() * list.length)];
const idOf = (context, list) => pick(context, context.state[list])?.id ?? "nobody";
const spot = ({ random, state: { map } }) => ({
  x: Math.floor(random() * (map?.width ?? 9)),
  y: Math.floor(random() * (map?.height ?? 9)),
});
const mark = (context, of) => ({ type: "setData", of, data: { [SECRET]: context.random() } });

/** What a generated function may answer with. Each reads its context, and many are often refused. */
const MOVES = [
  ({ data, knobs }) => ({ type: "setData", data: { count: data.count + knobs.stride } }),
  // Whatever a function could learn of the frames would get into the state here.
  ({ state, before }) => ({
    type: "setData",
    data: { seen: [state, before ?? state].flatMap((it) => [it.timeMs, it.carryMs, it.turn, it.monsters.length]) },
  }),
  (context) => ({ type: "setData", data: { seen: [lightAt(context.state, spot(context))] } }),
  () => ({ type: "setData", data: { count: "many" } }),
  (context) => mark(context, { playerId: idOf(context, "players") }),
  (context) => mark(context, { monsterId: idOf(context, "monsters") }),
  (context) =>
    mark(context, {
      itemId:
        pick(
          context,
          context.state.players.flatMap((it) => [...it.inventory, ...it.loadout]),
        )?.id ?? "none",
    }),
  (context) => ({
    type: "addItem",
    item: { type: "torch", lit: true, fuel: 3, data: { [SECRET]: 1 } },
    to: { position: spot(context) },
  }),
  (context) => ({ type: "announce", name: SECRET, position: spot(context), playerId: idOf(context, "players") }),
  (context) => ({
    type: "announce",
    name: SECRET,
    audience: "player",
    position: spot(context),
    playerId: idOf(context, "players"),
  }),
  (context) => ({
    type: "setLight",
    id: "lamp",
    holder: { playerId: idOf(context, "players") },
    radius: 4,
    intensity: 200,
    on: context.random() < 0.5,
    data: { [SECRET]: 1 },
  }),
  () => ({ type: "removeLight", id: "lamp" }),
  (context) =>
    context.state.map !== null && {
      type: "setTile",
      position: spot(context),
      terrain: pick(context, ["floor", "litFloor", "closedDoor"]),
    },
  (context) =>
    context.state.map !== null &&
    context.state.monsters.length < 9 && {
      type: "spawnMonster",
      kind: "goblin",
      position: spot(context),
      alerted: true,
    },
  (context) => ({ type: "damageMonster", monsterId: idOf(context, "monsters"), amount: 3 }),
  (context) => ({ type: "updateMonster", monsterId: idOf(context, "monsters"), goal: spot(context) }),
  (context) => ({ type: "movePlayer", playerId: idOf(context, "players"), to: spot(context), teleport: true }),
  (context) => ({
    type: "applyProtection",
    playerId: idOf(context, "players"),
    itemType: pick(context, ["sage", "salt"]),
  }),
  (context) => ({ type: "attemptHunt", entityId: idOf(context, "entities"), force: true }),
  ({ knobs }) => ({ type: "setConfig", config: { custom: { stride: (knobs.stride % 3) + 1 } } }),
  ({ random }) => random() < 0.1 && { type: "enterFloor", map: CELLAR },
];

const EVENTS = [
  "monsterDamaged",
  "monsterMoved",
  "playerMoved",
  "lightSet",
  "announced",
  "smokeCleared",
  "huntStarted",
  "torchBurnedOut",
  "floorEntered",
];

const moves = fc.array(fc.noBias(fc.nat(MOVES.length - 1)), { minLength: 1, maxLength: 3 });
const some = (keys) => fc.record(Object.fromEntries(keys.map((key) => [key, moves])), { requiredKeys: [] });

/** Which moves each function makes. It is plain data, so that a failure prints it. */
const plans = fc.record({
  act: moves,
  onTick: moves,
  onTurn: moves,
  on: some(EVENTS),
  instead: some(["movePlayer", "applyProtection"]),
});

/** `wrap` gets each function with its name, and may put another in its place. */
export function rulesetOf(plan, wrap = (_name, hook) => hook) {
  const answer = (list, chance) => (context) => context.random() < chance && list.map((move) => MOVES[move](context));
  const each = (family, hookOf) =>
    Object.fromEntries(
      Object.entries(plan[family]).map(([type, list]) => [type, wrap(`${family}.${type}`, hookOf(list))]),
    );
  return defineRuleset({
    name: "generated",
    knobs: z.object({ stride: z._default(z.int().check(z.gte(1), z.lte(3)), 1) }),
    data: z.object({
      count: z._default(z.int(), 0),
      seen: z._default(z.array(z.number()), []),
      note: z._default(z.string(), SECRET),
    }),
    actions: {
      act: {
        byPlayers: true,
        apply: wrap("actions.act.apply", (context) => [MOVES[0](context), answer(plan.act, 1)(context)]),
        choices: () => [{}],
      },
    },
    instead: each(
      "instead",
      (list) => (context, action) => context.random() < 0.7 && [answer(list, 1)(context), action],
    ),
    // So seldom that reactions die out.
    on: each("on", (list) => answer(list, 0.15)),
    onFloor: (context) => [MOVES[1](context)],
    onTick: wrap("onTick", (context) => [
      context.random() < 0.02 && { type: "generated/act", playerId: idOf(context, "players") },
      answer(plan.onTick, 0.03)(context),
    ]),
    onTurn: wrap("onTurn", answer(plan.onTurn, 0.3)),
    view: ({ data }) => ({ count: data.count }),
  });
}

/** A generated ruleset, a game of it, and actions that suit that game. */
export const anyRulesetPlay = plans.chain((plan) => {
  const ruleset = rulesetOf(plan);
  return arbitraryGame({ ruleset }).chain((game) =>
    arbitraryActions({ ruleset, game }).map((actions) => ({ plan, ruleset, game, actions })),
  );
});
