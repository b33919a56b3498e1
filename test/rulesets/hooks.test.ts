import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { advance, diffView, lightAt, limits, parseMap, patchView, step, viewFor } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { namesOf, REFUSED, rulesOn, say, write } from "../support/rulesets.js";
import { after, at, gameOn, STILL_MONSTERS, typesOf } from "../support/scene.js";

const spawn = (id, x, fields) => ({
  type: "spawnMonster",
  id,
  kind: "orc",
  position: at(x, 0),
  pocketConsumable: null,
  ...fields,
});
const kill = (monsterId) => ({ type: "damageMonster", monsterId, amount: 99 });
const wait = (ms) => ({ type: "advance", ms });

describe("on", () => {
  it("is called for each event in order, once what made it is over, and sees what earlier calls did", () => {
    const { rules, state } = rulesOn("@....", {
      data: z.object({ gold: z._default(z.int(), 0) }),
      onFloor: () => [spawn("a", 2), spawn("b", 3)],
      actions: { bomb: { apply: () => [kill("a"), kill("b")] } },
      on: {
        monsterDied: ({ data, state, before }, { monsterId }) => [
          write({ gold: data.gold + 5 }),
          say(
            `${monsterId}: ${data.gold} gold, ${state.monsters.length} left of ${before.monsters.map(({ id }) => id)}`,
          ),
        ],
        announced: (_, { name }) => name.includes("gold") && [say(`echo of ${name[0]}`)],
      },
    });
    expect(namesOf(rules.step(state, { type: "test/bomb" })).slice(4)).toEqual([
      "a: 0 gold, 0 left of a,b",
      "b: 5 gold, 0 left of b",
      "echo of a",
      "echo of b",
    ]);
  });

  it("gets the state before the timers, tick or turn that made the event, at the same time", () => {
    const seen = [];
    const note = ({ before, state }, { type, atMs }) => {
      const brief = ({ timeMs, carryMs, smoke, entities, players }) => [
        timeMs + carryMs,
        smoke.length,
        entities[0].hunt?.detectedPlayerIds.length,
        players[0].hp,
      ];
      if (!seen.some((each) => each.type === type))
        seen.push({ type, atMs, before: brief(before), state: brief(state) });
    };
    const { rules, state } = rulesOn(
      "@....",
      { on: { smokeCleared: note, playerDetected: note, playerDamaged: note } },
      {
        depth: 1,
        players: [{ hp: 9, loadout: ["sage"] }],
        config: { hunt: { warningMs: 0 }, protection: { sage: { smokeMs: 250, blindMs: 450 } } },
      },
    );
    const ghost = { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(4, 0), control: "host" };
    const sage = { type: "applyProtection", itemType: "sage" };
    rules.run(state, [spawn("a", 1), ghost, { type: "attemptHunt", entityId: "ghost" }, sage, wait(0.5), wait(1000)]);
    const damage = state.config.monsters.orc.damage;
    expect(seen).toEqual([
      { type: "smokeCleared", atMs: 250, before: [250, 1, 0, 9], state: [250, 0, 0, 9] },
      { type: "playerDetected", atMs: 500, before: [500, 0, 0, 9], state: [500, 0, 1, 9] },
      { type: "playerDamaged", atMs: 1000, before: [1000, 0, 1, 9], state: [1000, 0, 1, 9 - damage] },
    ]);
  });

  it("is called for the players that a game begins with, after onFloor", () => {
    const log = ({ data }, word) => [write({ log: [...(data.log ?? []), word] })];
    const { state } = rulesOn("@@", {
      onFloor: (context) => log(context, "floor"),
      on: { playerAdded: (context, { playerId }) => log(context, playerId) },
    });
    expect(state.data.log).toEqual(["floor", "player-1", "player-2"]);
  });

  it("may descend from one event a thousand times, and no more", () => {
    const { rules, state } = rulesOn("@.", {
      on: {
        announced: (_, { data: left }) =>
          left > 0 && [{ type: "emitNoise", position: at(0, 0), volume: 0 }, write({ left })],
        noiseEmitted: ({ data }) => [say("again", { data: data.left - 2 })],
      },
    });
    const chain = (left) => say("again", { data: left });
    expect(rules.run(state, [chain(limits.reactions), chain(limits.reactions)]).events).toHaveLength(2002);
    expectError(
      () => rules.step(state, chain(limits.reactions + 1)),
      "rulesetFailed",
      /^test: on\.noiseEmitted failed at 0 ms: more than 1000 reactions descend from one event: announced → noiseEmitted\./,
    );
  });
});

describe("the clock", () => {
  const hooks = {
    onTick: ({ state }) => state.timeMs % 500 === 0 && [say(`tick ${state.timeMs}`)],
    onTurn: ({ state }) => [say(`turn ${state.turn}`)],
    on: { announced: (_, { name }) => name !== "heard" && [say("heard")] },
  };
  const blow = ["monsterAlerted", "monsterAttacked", "playerDamaged", "noiseEmitted"];
  const game = (setup) => rulesOn("@.", { ...hooks, onFloor: () => [spawn("a", 1)] }, { depth: 1, ...setup });

  it("calls onTick after each tick, and onTurn before the monsters act", () => {
    const { rules, state } = game();
    const expected = ["tick 500", "heard", "tick 1000", "heard", "turn 0", "heard", ...blow];
    expect(namesOf(rules.step(state, wait(1000)))).toEqual(expected);
    expect(namesOf(rules.step(state, { type: "endTurn" }))).toEqual(expected);
  });

  it("calls onTurn in a game without time, but not for monsterTurn or while players pack", () => {
    const { rules, state } = game({ config: { world: { turnMs: null } } });
    expect(namesOf(rules.step(state, { type: "endTurn" }))).toEqual(["turn 0", "heard", ...blow]);
    expect(namesOf(rules.step(state, { type: "monsterTurn" }))).toEqual(blow);
    expect(rules.run(game({ phase: "equipment" }).state, [wait(5000), { type: "endTurn" }]).events).toEqual([]);
  });

  it("shows a turn between two ticks its own time", () => {
    const { rules, state } = rulesOn(
      "@",
      { onTurn: ({ state }) => [say(`${state.timeMs}`)] },
      { config: { world: { turnMs: 130 } } },
    );
    expect(namesOf(rules.step(state, wait(300)))).toEqual(["130", "260"]);
  });

  it("notices at the next tick a light that a function has set", () => {
    const lamp = { type: "setLight", id: "lamp", position: at(0, 0), radius: 3, intensity: 200 };
    const { rules, state } = rulesOn("@..", { onTick: ({ state }) => state.timeMs === 300 && [lamp] });
    const plain = after(gameOn("@.."), wait(300), lamp, wait(600));
    expect(rules.step(state, wait(900)).state.players).toEqual(plain.players);
    expect(plain.players[0].sanity).toBeGreaterThan(advance(gameOn("@.."), { ms: 900 }).state.players[0].sanity);
  });

  it("stops at a timer that a function has started", () => {
    const { rules, state } = rulesOn(
      "@",
      { onTick: ({ state }) => state.timeMs === 100 && [{ type: "applyProtection", itemType: "sage" }] },
      { players: [{ loadout: ["sage"] }], config: { protection: { sage: { smokeMs: 33 } } } },
    );
    expect(rules.step(state, wait(900)).events.at(-1)).toMatchObject({ type: "smokeCleared", atMs: 133 });
  });
});

describe("a refused action of a function", () => {
  it("is skipped, and listed with the function's name", () => {
    const answer = () => [write({ a: 1 }), [false, REFUSED], write({ b: 2 })];
    const { rules, state } = rulesOn(
      "@",
      { onTick: answer, onTurn: answer, on: { announced: answer } },
      { config: { world: { tickMs: 1000 } } },
    );
    const result = rules.run(state, [REFUSED, say("a"), wait(1000)], { onRefusal: "skip" });
    expect(result.state.data).toEqual({ a: 1, b: 2 });
    expect(result.refusals.map(({ code, index, source }) => `${code} ${index} ${source}`)).toEqual(
      ["0 undefined", "1 on.announced", "1 onTick", "1 onTurn"].map((end) => `noSuchLight ${end}`),
    );
    expect(rules.step(state, say("a"))).toMatchObject({ refusals: [{ source: "on.announced" }] });
    expect(rules.step(state, say("a"))).not.toHaveProperty("refusal");
    expect(rules.step(state, wait(1))).not.toHaveProperty("refusals");
  });

  it("is an error in onFloor", () => {
    const { rules, state } = rulesOn("@.", { onFloor: () => [say("a"), spawn("a", 1)] });
    const message = /test: onFloor failed at 0 ms: action 1 \(spawnMonster\) was refused: .* not walkable/;
    expectError(() => rules.createGame({ seed: 1, map: parseMap("@#") }), "rulesetFailed", message);
    expectError(() => rules.step(state, { type: "enterFloor", map: parseMap("@#") }), "rulesetFailed", message);
  });
});

it("onFloor furnishes a floor before the actions after enterFloor, and before the reactions to it", () => {
  const { rules, state } = rulesOn("@.", {
    onFloor: () => [spawn("a", 1)],
    actions: { descend: { apply: () => [{ type: "enterFloor", map: parseMap("@..") }, kill("a")] } },
    on: { floorEntered: ({ before, state }) => [say(`${before.depth} to ${state.depth}`)] },
  });
  expect(namesOf(rules.step(state, { type: "test/descend" }))).toEqual([
    "floorEntered",
    "monsterSpawned",
    "monsterDamaged",
    "monsterDied",
    "4 to 5",
  ]);
});

it("a blow of 0 emits no damage in a ruleset's game, so that it can roll its own", () => {
  const config = { monsters: { ...STILL_MONSTERS, orc: { damage: 0 } } };
  const strike = { type: "attackPlayer", monsterId: "a" };
  const on = {
    monsterAttacked: (_, { playerId, monsterId }) => [{ type: "damagePlayer", playerId, amount: 2, by: monsterId }],
  };
  const { rules, state } = rulesOn("@.", { config, on });
  expect(rules.run(state, [spawn("a", 1), strike]).events.slice(1)).toMatchObject([
    { type: "monsterAttacked" },
    { type: "noiseEmitted" },
    { amount: 2, by: "a" },
  ]);
  const stock = after(gameOn("@.", { config }), spawn("a", 1));
  expect(typesOf(step(stock, strike))).toEqual(["monsterAttacked", "playerDamaged", "noiseEmitted"]);
});

it("a function may ask queries and play ahead, and the game does not notice", () => {
  const crowd = [spawn("a", 2), spawn("b", 3)];
  const game = (onTurn) =>
    rulesOn("@.+..", { onFloor: () => [spawn("c", 4, { alerted: true })], onTurn }, { depth: 1 });
  const curious = game(({ state }) => {
    const ahead = curious.rules.run(state, [
      { type: "removeMonster", monsterId: "c" },
      { type: "setTile", position: at(1, 0), terrain: "wall" },
      spawn("d", 4),
    ]);
    lightAt(ahead.state, at(0, 0));
  });
  const blind = game(undefined);
  const actions = [{ type: "setTile", position: at(2, 0), terrain: "floor" }, ...crowd, wait(4000), spawn("e", 4)];
  expect(curious.rules.run(curious.state, actions)).toEqual(blind.rules.run(blind.state, actions));
});

describe("view", () => {
  const { rules, state } = rulesOn("@@", {
    data: z.object({ purses: z._default(z.record(z.string(), z.int()), { "player-1": 3, "player-2": 8 }) }),
    view: (context, { self }) => ({
      purse: context.data.purses[self.id],
      keys: Object.keys(context),
      carryMs: context.state.carryMs,
    }),
  });

  it("gives a view's custom, for that player, and can draw nothing", () => {
    const later = rules.step(state, wait(0.5)).state;
    const custom = { purse: 8, keys: ["state", "data", "knobs"], carryMs: 0 };
    expect(rules.viewFor(later, "player-2", { tiles: false })).toEqual({
      ...viewFor(later, "player-2", { tiles: false }),
      custom,
    });
    expect(viewFor(later, "player-2")).not.toHaveProperty("custom");
  });

  it("is sent as a diff like the rest", () => {
    const [old, fresh] = [state, rules.step(state, write({ purses: { "player-1": 4 } })).state].map((each) =>
      rules.viewFor(each, "player-1"),
    );
    expect(patchView(old, JSON.parse(JSON.stringify(diffView(old, fresh))))).toEqual(fresh);
  });

  it.each([{}, { view: () => undefined }])("may be left out", (definition) => {
    const bare = rulesOn("@", definition);
    expect(bare.rules.viewFor(bare.state)).toStrictEqual(viewFor(bare.state));
  });
});
