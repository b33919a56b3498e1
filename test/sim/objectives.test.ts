import { describe, expect, it } from "vitest";
import { changeScenario, compare, parseScenario, runScenario } from "../../src/sim/index.js";

const STILL = { spirit: { roamMeters: 0 }, wraith: { roamMeters: 0 } };
const east = ({ self }) => [{ type: "movePlayer", to: { x: self.position.x + 1, y: 0 } }];

/** One run of a player who does what `act` returns, with the progress at each thought. */
function played(fields, act = () => []) {
  const seen = [];
  const mine = (view, memory, _, { progress }) => {
    seen.push(progress);
    return { actions: act(view, progress), memory };
  };
  const base = { depth: 1, module: { bots: { mine } }, players: [{ bot: "mine" }], end: { afterMs: 5000 } };
  return { ...runScenario(parseScenario({ ...base, config: { entities: STILL }, ...fields })), seen };
}

const ghostAt = (x, kind = "spirit") => [{ kind, position: { x, y: 0 } }];

describe("time near an entity", () => {
  it.each([
    ["at 5 m", "@.......", 5, {}, 4500],
    ["not at 6 m", "@.......", 6, {}, 0],
    ["at 6 m with withinMeters", "@.......", 6, { withinMeters: 6 }, 4500],
    ["through a window", "@.=.....", 4, {}, 4500],
    ["not through a door", "@.+.....", 4, {}, 0],
  ])("counts %s", (_, map, x, range, nearMs) => {
    const { seen } = played({ map, entities: ghostAt(x), objective: { nearEntityMs: 2000, ...range } });
    expect(seen.at(-1)).toMatchObject({ nearMs, met: nearMs > 0 });
    expect(seen.findIndex(({ met }) => met)).toBe(nearMs > 0 ? 4 : -1);
  });

  it("counts once however many stand there", () => {
    const players = [{ bot: "mine" }, { bot: "mine" }];
    const { seen } = played({ map: "@@....", players, entities: ghostAt(3), objective: { nearEntityMs: 2000 } });
    expect(seen.at(-1).nearMs).toBe(4500);
  });
});

describe("won", () => {
  const map = { text: "@...>", rooms: [{ id: "hall", x: 1, y: 0, width: 2, height: 1 }] };

  it.each([
    [1000, 1],
    [1001, 0],
  ])("after 1000 ms in a room that wants %i is %i", (forMs, won) => {
    const { metrics, seen } = played({ map, objective: { room: "hall", forMs } }, east);
    expect(metrics).toMatchObject({ won, escaped: 1, timedOut: 0 });
    expect(seen[0].unmet).toEqual([{ room: "hall", forMs, region: { x: 1, y: 0, width: 2, height: 1 } }]);
  });

  it("needs an escape, and all of a list", () => {
    const hall = { room: "hall", forMs: 500 };
    const stays = played({ map, objective: hall }, (view) => (view.timeMs === 0 ? east(view) : []));
    expect(stays.metrics).toMatchObject({ won: 0, survived: 1, timedOut: 1 });
    expect(played({ map, objective: [hall, { ...hall, forMs: 9000 }] }, east).metrics.won).toBe(0);
  });

  it("is built in only with an objective, and is otherwise a name that a module may take", async () => {
    const scenario = parseScenario({ map, players: [{ bot: "thief" }] });
    expect(runScenario(scenario).metrics).not.toHaveProperty("won");
    const objective = { room: "hall", forMs: 500 };
    const own = { map, players: [{ bot: "thief" }], module: { metrics: { won: () => 7 } } };
    expect(Object.entries(runScenario(parseScenario(own)).metrics).at(-1)).toEqual(["won", 7]);
    expect(() => parseScenario({ ...own, objective })).toThrow(/module\.metrics\.won: a built-in metric has this name/);
    await expect(compare(scenario, [{ objective }])).rejects.toThrow(/only some of the variants have one/);
  });
});

describe("identifying", () => {
  const identified = (kind, loadout, sanity = 100) => {
    const scenario = parseScenario({
      depth: 1,
      map: ["........", ">@......", "........"],
      players: [{ bot: "warden", loadout, sanity }],
      entities: [{ kind, position: { x: 5, y: 1 } }],
      objective: { identify: true },
      end: { afterMs: 240_000 },
    });
    return runScenario(scenario);
  };

  it.each(["spirit", "wraith", "mare"])("a %s takes one crossing of salt", (kind) => {
    const { metrics, events } = identified(kind, ["salt"]);
    expect(metrics.won).toBe(1);
    expect(events.filter(({ type }) => /^salt(Triggered|Ignored)/.test(type))).toHaveLength(1);
  });

  it("a demon shows only by how soon it hunts after sage", () => {
    const wonWith = (loadout) => identified("demon", loadout, 0).metrics.won;
    expect([wonWith(["salt"]), wonWith(["sage", "sage", "sage"])]).toEqual([0, 1]);
  });

  it("waits for that hunt for as long as the knobs say that sage holds", () => {
    const scenario = parseScenario({
      depth: 1,
      map: ["........", ">@......", "........"],
      config: { protection: { sage: { preventionMs: 200_000 } } },
      players: [{ bot: "warden", loadout: ["sage"], sanity: 0 }],
      entities: [{ kind: "demon", position: { x: 5, y: 1 } }],
      objective: { identify: true },
    });
    expect(runScenario(scenario).metrics.won).toBe(1);
  });

  it("is not met without a clue", () => {
    expect(identified("wraith", ["crucifix"]).metrics).toMatchObject({ won: 0, escaped: 1 });
  });

  it.each([
    ["in sight", "@........", ["wraith"]],
    ["behind a door", "@+.......", ["spirit", "demon", "wraith", "mare", "shade", "revenant"]],
  ])("goes by a crossing %s only if it is seen", (_, map, possibleKinds) => {
    const fields = {
      map,
      config: {},
      players: [{ bot: "mine", position: { x: 3, y: 0 }, loadout: ["salt"] }],
      entities: ghostAt(8, "wraith"),
      objective: { identify: true },
      pace: { walkMetersPerSecond: 100 },
      end: { afterMs: 60_000 },
    };
    const pourAndLeave = ({ timeMs, self }) => [
      ...(timeMs === 0 ? [{ type: "applyProtection", itemType: "salt", position: { x: 5, y: 0 } }] : []),
      self.position.x > 0
        ? { type: "movePlayer", to: { x: 0, y: 0 } }
        : { type: "closeDoor", position: { x: 1, y: 0 } },
    ];
    const { seen, events } = played(fields, pourAndLeave);
    expect(events.map(({ type }) => type)).toContain("saltIgnored");
    expect(seen.at(-1)).toMatchObject({ met: possibleKinds.length === 1, possibleKinds });
  });
});

it("a change replaces an objective whole", () => {
  const scenario = parseScenario({ map: "@.", players: [{ bot: "camper" }], objective: { nearEntityMs: 9 } });
  expect(changeScenario(scenario, { objective: { identify: true } }).objective).toEqual({ identify: true });
  expect(changeScenario(scenario, { "objective.nearEntityMs": 5 }).objective).toEqual({ nearEntityMs: 5 });
});

it.each([
  [{ room: "hall" }, /objective: got room\. Use \{ nearEntityMs \}/],
  [{ nearEntityMS: 5 }, /Did you mean "nearEntityMs"/],
  [[{ identify: true }, { room: "attic", forMs: 5 }], /objective\[1\]\.room: got "attic"/],
])("the objective %j is refused", (objective, message) => {
  expect(() => parseScenario({ map: "@.", players: [{ bot: "camper" }], objective })).toThrow(message);
});
