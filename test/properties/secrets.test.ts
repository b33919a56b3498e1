import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffView, eventsFor, patchView, possibleKinds, run, soundsFor, step, viewFor } from "../../src/index.js";
import {
  anyActions,
  anyGame,
  anyPlay,
  arbitraryConfig,
  arbitraryGame,
  checkRule,
  forAll,
  freeze,
  throughJson,
} from "./games.js";

const OTHER_STREAM = [1, 2, 3, 4];

/** The same game to the eye of the player whose view this is, with every secret changed. */
function withOtherSecrets(state, view, seed) {
  const seen = new Set(view.monsters.map(({ id }) => id));
  const later = (deadline) => (deadline === null ? state.timeMs + 777 : null);
  const kinds = Object.keys(state.config.entities);
  const renamed = (id) => (seen.has(id) ? id : `${id}, but another`);
  return {
    ...state,
    seed,
    serials: { ...state.serials, monster: 777, item: 777 },
    lights: state.lights.map((light) =>
      light.holder?.monsterId ? { ...light, holder: { monsterId: renamed(light.holder.monsterId) } } : light,
    ),
    lastSage: { atMs: 0, preventionMs: 1 },
    monsters: state.monsters
      .filter(
        ({ id, pocketConsumable }) =>
          seen.has(id) || pocketConsumable?.lit || state.lights.some(({ holder }) => holder?.monsterId === id),
      )
      .map((monster) => ({
        ...monster,
        id: renamed(monster.id),
        random: OTHER_STREAM,
        lastKnownPosition: null,
        goal: { x: 0, y: 0 },
        patrol: undefined,
      })),
    entities: state.entities.map((entity) => ({
      ...entity,
      kind: kinds[(kinds.indexOf(entity.kind) + 1) % kinds.length],
      random: OTHER_STREAM,
      // Nobody is told when a cooldown ends.
      huntPhase: { idle: "cooldown", cooldown: "idle" }[entity.huntPhase] ?? entity.huntPhase,
      phaseUntilMs: (entity.phaseUntilMs ?? 0) + 777,
      heldUntilMs: later(entity.heldUntilMs),
      blindUntilMs: later(entity.blindUntilMs),
      slowedUntilMs: later(entity.slowedUntilMs),
      errand: null,
      home: { x: 0, y: 0 },
      roomId: undefined,
      speedFactor: 7,
      detects: [],
    })),
  };
}

describe("a view", () => {
  it("does not change with a short seed, the streams, an entity's kind or deadlines, an unseen unlit monster or an unseen one's id", () => {
    let monstersHidden = 0;
    checkRule({
      game: anyGame,
      runs: 50,
      holds: (_before, _action, { state }) =>
        state.players.every(({ id }) => {
          const view = viewFor({ ...state, seed: "7" }, id);
          const twin = withOtherSecrets(state, view, "1700000000000");
          monstersHidden += state.monsters.length - twin.monsters.length;
          return JSON.stringify(viewFor(twin, id)) === JSON.stringify(view);
        }),
    });
    expect(monstersHidden).toBeGreaterThan(100);
  });

  it("changes with a long seed only in the ids of its lights, which all change", () => {
    const withoutIds = ({ lights, ...view }) => ({
      ...view,
      lights: lights.map(({ id: _id, ...light }) => JSON.stringify(light)).sort(),
    });
    let lightsSeen = 0;
    checkRule({
      game: anyGame,
      runs: 10,
      holds(state) {
        for (const { id } of state.players) {
          const [a, b] = ["a", "b"].map((last) => viewFor({ ...state, seed: `only the server knows ${last}` }, id));
          expect(JSON.stringify(withoutIds(a))).toBe(JSON.stringify(withoutIds(b)));
          expect(a.lights.filter((light) => b.lights.some((other) => other.id === light.id))).toEqual([]);
          lightsSeen += a.lights.length;
        }
      },
    });
    expect(lightsSeen).toBeGreaterThan(100);
  });

  it("does not change when an unseen entity is somewhere else out of sight", () => {
    checkRule({
      game: anyGame,
      runs: 30,
      when: (before) => viewFor(before, "player-1").entities.length < before.entities.length,
      holds(before) {
        const view = viewFor(before, "player-1");
        const isSeen = ({ id }) => view.entities.some((entity) => entity.id === id);
        const entities = before.entities.map((each) => (isSeen(each) ? each : { ...each, position: { x: -99, y: 0 } }));
        return JSON.stringify(viewFor({ ...before, entities }, "player-1")) === JSON.stringify(view);
      },
    });
  });
});

describe("an invisible entity", () => {
  it("is in no view, and no event places it or names it as a cause", () => {
    const atPlacedItem = ["huntPrevented", "saltTriggered", "saltIgnored", "entitySlowed"];
    let withheld = 0;
    checkRule({
      actions: anyActions({ weights: { updateEntity: 25, setLight: 10, damagePlayer: 4 } }),
      runs: 50,
      holds(before, _action, result) {
        for (const options of [undefined, { canSee: () => true }]) {
          const invisible = (state) => state.entities.filter(({ visible }) => visible === false).map(({ id }) => id);
          const hidden = [before, result.state].flatMap(invisible);
          const gives = ({ type, entityId, position, by }) =>
            hidden.includes(by) ||
            (hidden.includes(entityId) && position !== undefined && !atPlacedItem.includes(type));
          expect(eventsFor(before, result, "player-1", options).filter(gives)).toEqual([]);
          withheld += result.events.filter(gives).length;
          const { entities, lights } = viewFor(result.state, "player-1", options);
          expect(entities.filter(({ id }) => invisible(result.state).includes(id))).toEqual([]);
          const others = result.state.lights.filter(
            ({ holder }) => !invisible(result.state).includes(holder?.entityId),
          );
          const unlit = viewFor({ ...result.state, lights: others }, "player-1", options);
          // Its glow may show the player other lights, but the host's sight needs none.
          if (options) expect(lights).toEqual(unlit.lights);
        }
      },
    });
    expect(withheld).toBeGreaterThan(500);
  });

  it("is never heard, though it walks and opens doors", () => {
    const counts = { entityMoved: 0, doorOpened: 0 };
    forAll(arbitraryGame({ monsters: 0, entities: 3 }), 25, (game) => {
      const loud = step(game, { type: "setConfig", config: { noise: { stepVolume: 40 } } }).state;
      let { state } = run(
        loud,
        game.entities.flatMap(({ id: entityId }) => [
          { type: "updateEntity", entityId, visible: false },
          { type: "attemptHunt", entityId },
        ]),
        { onRefusal: "skip" },
      );
      for (const ms of [50, 100, 250, 1000, 4000, 130, 1000, 1000, 1000, 9000]) {
        const result = step(state, { type: "advance", ms });
        expect(soundsFor(state, result, "player-1")).toEqual([]);
        for (const { type } of result.events) if (type in counts) counts[type]++;
        state = result.state;
      }
    });
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(5);
  });
});

describe("a view's diff", () => {
  it("makes the next view exactly, through JSON, between any two steps of a game", () => {
    forAll(anyPlay, 25, ({ game, actions }) => {
      let state = game;
      const views = actions.map((action) => {
        state = step(state, action).state;
        return viewFor(state, "player-1");
      });
      for (const [index, view] of views.entries()) {
        const older = views[index % 5 === 0 ? (index * 7) % views.length : index - 1];
        const patched = patchView(freeze(throughJson(older)), throughJson(diffView(older, view)));
        expect(JSON.stringify(patched)).toBe(JSON.stringify(view));
      }
    });
  });
});

describe("a player's events", () => {
  it("name as the cause of harm only the player, an actor seen before or after, or a name that is no actor's", () => {
    let withheld = 0;
    checkRule({
      actions: anyActions({ weights: { damagePlayer: 8, damageMonster: 8 } }),
      runs: 50,
      holds(before, _action, result) {
        const causes = (events) =>
          events.flatMap(({ type, by }) => (by === undefined || type === "huntPrevented" ? [] : by));
        const idsIn = ({ players, monsters, entities }) => [...players, ...monsters, ...entities].map(({ id }) => id);
        const states = [before, result.state];
        const seen = ["player-1", ...states.flatMap((state) => idsIn(viewFor(state, "player-1")))];
        const isSecret = (id) => !seen.includes(id) && states.flatMap(idsIn).includes(id);
        expect(causes(eventsFor(before, result, "player-1")).filter(isSecret)).toEqual([]);
        withheld += causes(result.events).filter(isSecret).length;
      },
    });
    expect(withheld).toBeGreaterThan(30);
  });

  it("tell no kind and no hold, and place a monster or an entity only on a tile seen before or after", () => {
    const tileOf = ({ x, y }) => `${Math.floor(x + 0.5)},${Math.floor(y + 0.5)}`;
    // These give the place of a crucifix or of salt, which everyone knows.
    const atPlacedItem = ["huntPrevented", "saltTriggered", "saltIgnored", "entitySlowed"];
    let placesChecked = 0;
    checkRule({
      runs: 60,
      holds(before, _action, result) {
        const events = eventsFor(before, result, "player-1");
        const text = JSON.stringify(events);
        expect(text).not.toMatch(/huntPrevention|cooldownEnded/);
        expect(Object.keys(before.config.entities).filter((kind) => text.includes(`"${kind}"`))).toEqual([]);
        const places = events
          .filter((event) => (event.monsterId ?? event.entityId) !== undefined && !atPlacedItem.includes(event.type))
          .flatMap((event) => [event.position, event.from].filter(Boolean));
        if (places.length === 0) return;
        const tiles = [before, result.state].flatMap((state) => viewFor(state, "player-1").tiles);
        const seen = new Set(tiles.map(({ position }) => tileOf(position)));
        expect(places.map(tileOf).filter((tile) => !seen.has(tile))).toEqual([]);
        placesChecked += places.length;
      },
    });
    expect(placesChecked).toBeGreaterThan(1000);
  });

  it("hold every hunt and every spent charge, even for a player who sees nothing", () => {
    const knownToAll = ({ type }) =>
      /^(hunt(Starting|WarningStarted|Started|Ended|Prevented)|chargeConsumed)$/.test(type);
    const gist = ({ type, atMs, entityId, chargesRemaining }) => [type, atMs, entityId, chargesRemaining];
    forAll(anyPlay, 20, ({ game, actions }) => {
      const result = run(game, actions, { onRefusal: "skip" });
      const told = eventsFor(game, result, "player-1", { canSee: () => false });
      expect(told.filter(knownToAll).map(gist)).toEqual(result.events.filter(knownToAll).map(gist));
    });
  });
});

describe("possibleKinds", () => {
  it("never rules out the true kind, from all events or from those that a player is told", () => {
    const config = arbitraryConfig({
      ranges: { "protection.sage.preventionMs": { min: 0, max: 8000 }, "hunt.cooldownMs": { min: 0, max: 3000 } },
    });
    const weights = { applyProtection: 30, moveEntity: 20, attemptHunt: 20, removeEntity: 3, spawnEntity: 3 };
    const plays = arbitraryGame({ config, monsters: 0 }).chain((game) =>
      fc.record({ game: fc.constant(game), actions: anyActions({ game, weights }) }),
    );
    let narrowed = 0;
    forAll(plays, 50, ({ game, actions }) => {
      let state = game;
      const logs = [[], []];
      const withoutMoves = (events) => events.filter(({ type }) => !type.endsWith("Moved"));
      for (const action of actions) {
        // Every later entity has the same id, so that it passes from one kind to another.
        const result = step(state, action.type === "spawnEntity" ? { ...action, id: "entity-2" } : action);
        logs[0].push(...withoutMoves(result.events));
        logs[1].push(...withoutMoves(eventsFor(state, result, "player-1")));
        state = result.state;
        for (const { id, kind } of state.entities) {
          const guesses = logs.map((log) => possibleKinds(state.config, log, id));
          for (const guess of guesses) expect(guess).toContain(kind);
          if (guesses[1].length < Object.keys(state.config.entities).length) narrowed++;
        }
      }
    });
    expect(narrowed).toBeGreaterThan(100);
  });
});
