import { describe, expect, it } from "vitest";
import { parseMap } from "../../src/index.js";
import { changeScenario, renderReport, runScenario, simulate } from "../../src/sim/index.js";
import { ruledBy, steeredBy } from "./lab.js";

const east = () => [{ type: "movePlayer", to: { x: 2, y: 0 } }];
const at =
  (timeMs, ...actions) =>
  ({ state }) =>
    state.timeMs === timeMs && actions;
const KILL = { type: "damagePlayer", playerId: "player-1", amount: 1000 };
const outcome = (scenario) => runScenario(scenario).players[0];

describe("a player", () => {
  const exit = { map: "@.>", act: east };

  it("escapes at an exit, unless the scenario leaves that to the ruleset", () => {
    expect(outcome(ruledBy({}, exit)).fate).toBe("escaped");
    expect(outcome(changeScenario(ruledBy({}, exit), { "end.atExit": false })).fate).toBe("alive");
  });

  it("whom the ruleset removes has escaped, at that time", () => {
    const scenario = ruledBy({ onTick: at(700, { type: "removePlayer" }) });
    expect(outcome(scenario)).toMatchObject({ fate: "escaped", timeAliveMs: 700 });
  });

  it("waits on an exit for as long as the ruleset refuses to let them go", () => {
    const removePlayer = ({ state }) => state.timeMs < 2000 && { code: "locked", message: "Wait." };
    expect(outcome(ruledBy({ instead: { removePlayer } }, exit))).toMatchObject({ fate: "escaped", timeAliveMs: 2000 });
  });

  it("who is killed by a step onto the exit has died, and stays dead when the body is removed", () => {
    const on = {
      playerMoved: (_, { position }) => position.x === 2 && [KILL],
      playerDied: () => [{ type: "removePlayer" }],
    };
    expect(outcome(ruledBy({ on }, exit)).fate).toBe("died");
  });

  it("who is killed by another's action is not asked again", () => {
    const asked = [];
    const stab = { byPlayers: true, apply: () => [{ ...KILL, playerId: "player-2" }] };
    const act = ({ self }) => asked.push(self.id) && [{ type: "game/stab" }];
    const { players } = runScenario(
      ruledBy({ actions: { stab } }, { act, players: [{ bot: "mine" }, { bot: "mine" }] }),
    );
    expect(players).toMatchObject([{ fate: "alive" }, { fate: "died", timeAliveMs: 0 }]);
    expect(asked).not.toContain("player-2");
  });

  it("whom the ruleset adds counts in no figure", async () => {
    const onFloor = () => [{ type: "addPlayer", player: { id: "guide" } }];
    const scenario = ruledBy({ onFloor, onTick: at(100, { ...KILL, playerId: "guide" }) });
    const { metrics, survival } = await simulate(scenario, { runs: 2 });
    expect([metrics.survived.mean, survival.at(-1).mean]).toEqual([1, 1]);
  });
});

describe("end.onEvent", () => {
  const onTick = (context) => [at(600, { type: "announce", name: "won" })(context), at(700, KILL)(context)];

  it.each(["won", "announced", ["lost", "won"]].map((names) => [names]))(
    "of %j stops the clock at the event",
    (onEvent) => {
      const { state, players, endedBy } = runScenario(ruledBy({ onTick }, { end: { onEvent } }));
      expect([state.timeMs, players[0].fate, endedBy.name]).toEqual([600, "alive", "won"]);
    },
  );

  it("takes no notice of other announcements", () => {
    const { players, endedBy } = runScenario(ruledBy({ onTick }, { end: { onEvent: "lost" } }));
    expect([players[0].fate, endedBy]).toEqual(["died", undefined]);
  });

  it("drops the actions that follow, in the stock game too", () => {
    const { state } = runScenario(
      steeredBy(() => [...east(), { type: "updatePlayer", sneaking: true }], { end: { onEvent: "playerMoved" } }),
    );
    expect([state.timeMs, state.players[0].sneaking]).toEqual([0, false]);
  });

  it("must be a type of event where nothing can be announced", () => {
    expect(() => steeredBy(east, { end: { onEvent: "huntStartd" } })).toThrow(
      /end\.onEvent: .*Did you mean "huntStarted"/,
    );
  });
});

describe("on another floor", () => {
  const cellar = parseMap("#########\n#>,,,,,@#\n#########");
  const descend = { type: "enterFloor", map: cellar };
  const stairs = { playerMoved: ({ state }, { position }) => state.depth === 4 && position.x === 2 && [descend] };

  it("a built-in bot starts afresh, and leaves by that floor's exit", () => {
    const scenario = ruledBy({ on: stairs }, { map: "#####\n#@>##\n#####", players: [{ bot: "fighter" }], end: {} });
    const { players, events } = runScenario(scenario);
    expect([players[0].fate, events.at(-1)]).toMatchObject(["escaped", { position: { x: 1, y: 1 } }]);
    expect(events.map(({ type }) => type)).toContain("floorEntered");
  });

  it("nothing is done that was meant for the last", () => {
    const act = ({ depth }) => (depth === 4 ? [...east(), { type: "updatePlayer", sneaking: true }] : []);
    const { state } = runScenario(ruledBy({ on: stairs }, { act, pace: { walkMetersPerSecond: 50 } }));
    expect([state.depth, state.players[0].sneaking]).toEqual([5, false]);
  });

  it("that onFloor enters at once, the scenario's actors are scattered", () => {
    const onFloor = ({ state }) => state.depth === 4 && [descend];
    const { state } = runScenario(ruledBy({ onFloor }, { map: "@", monsters: [{ kind: "shopkeeper", count: 6 }] }));
    expect(state.monsters.map(({ position }) => position.y)).toEqual(Array(6).fill(1));
  });

  it.each([
    ["later", { onTick: (context) => [at(100, descend)(context), at(6000, KILL)(context)] }, 255],
    ["at once", { onFloor: ({ state }) => state.depth === 4 && [descend], onTick: at(6000, KILL) }, 0],
  ])("entered %s, light and deaths stay off the heat map, and the report says so", async (_, parts, light) => {
    const scenario = ruledBy(parts, {
      map: "@.",
      depth: 4,
      config: { lighting: { enabled: false } },
      end: { afterMs: 9000 },
    });
    const result = await simulate(scenario, { runs: 3, heatMap: true });
    expect(result.heatMap).toMatchObject({
      light: [light, light],
      deaths: [0, 0],
      otherFloors: { runs: 3, deaths: 3 },
    });
    expect(result.survival.at(-1).mean).toBe(0);
    expect(renderReport(scenario, result)).toContain("3 runs went on to other floors, with 3 deaths there");
  });
});
