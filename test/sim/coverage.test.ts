import { describe, expect, it } from "vitest";
import * as z from "zod";
import { changeScenario, compare, parseScenario, runScenario, simulate } from "../../src/sim/index.js";
import { ruledBy } from "./lab.js";

const HERE = { runs: 3, workers: 0 };
const actions = {
  ring: {
    byPlayers: true,
    input: z.object({ bell: z.int() }),
    choices: () => [{ bell: 1 }, { bell: 2 }],
    apply: () => [],
  },
  pray: { byPlayers: true, choices: () => [{}], apply: () => ({ code: "unheard", message: "Nobody listens." }) },
  collapse: { apply: () => [] },
};
const RING = { type: "game/ring", bell: 1 };
/** Each run has two thoughts. */
const sending = (sent, fields) => ruledBy({ actions }, { act: () => sent, end: { afterMs: 1000 }, ...fields });

/** What the bot was told at each thought of one run. */
function contextsOf(sent, read) {
  const told = [];
  const scenario = sending([]);
  const mine = (_view, memory, _random, context) => {
    told.push(read(context));
    return { actions: told.length === 1 ? sent : [], memory };
  };
  runScenario(parseScenario({ ...scenario, end: { afterMs: 1500 }, module: { ...scenario.module, bots: { mine } } }));
  return told;
}

describe("coverage", () => {
  it("counts each type that a player may send, accepted and refused by code, over every variant", async () => {
    const { actions } = await compare(sending([RING, { type: "game/pray" }]), [{ depth: 1 }], HERE);
    expect(actions).toMatchObject({
      "game/ring": { accepted: 12, refused: {} },
      "game/pray": { accepted: 0, refused: { unheard: 12 } },
      closeDoor: { accepted: 0, refused: {} },
    });
    expect(Object.keys(actions)).not.toContain("game/collapse");
    expect(Object.keys(actions)).not.toContain("advance");
  });

  it("warns of a type that was sent and never accepted, and of no other", async () => {
    const { warnings } = await simulate(sending([RING, { type: "game/pray" }]), HERE);
    expect(warnings).toEqual([expect.stringMatching(/^"game\/pray" was sent and never accepted.*"unheard"/)]);
  });

  it("stays small under a ruleset that makes up codes", async () => {
    const pray = { byPlayers: true, apply: ({ state }) => ({ code: `at${state.timeMs}`, message: "No." }) };
    const scenario = ruledBy({ actions: { pray } }, { act: () => [{ type: "game/pray" }], end: { afterMs: 50_000 } });
    const { refused } = (await simulate(scenario, HERE)).actions["game/pray"];
    expect([Object.keys(refused).length, refused.other]).toEqual([33, 3 * (100 - 32)]);
  });
});

describe("forbid", () => {
  it("refuses a ruleset's action with its own code, and that is no warning", async () => {
    const result = await simulate(sending([RING], { players: [{ bot: "mine", forbid: ["game/ring"] }] }), HERE);
    expect([result.actions["game/ring"], result.warnings]).toEqual([{ accepted: 0, refused: { forbidden: 6 } }, []]);
  });

  it("holds a built-in bot too, and only the player who has it", () => {
    const players = [{ bot: "thief", forbid: ["movePlayer"] }, { bot: "thief" }];
    const run = runScenario(parseScenario({ map: ["@..>", "@..."], players, end: { afterMs: 5000 } }));
    expect(run.players.map(({ fate }) => fate)).toEqual(["alive", "escaped"]);
  });

  it.each([
    ["ring", /forbid\[0\].*Write "game\/ring"/],
    ["game/collapse", /which no player can send/],
    ["movePlayr", /Did you mean "movePlayer"/],
  ])("of %s is a fault", (type, message) => {
    expect(() => changeScenario(sending([]), { "players.0.forbid": [type] })).toThrow(message);
  });
});

describe("a bot's context", () => {
  it("has the ruleset's choices of one type, for its own player", () => {
    expect(contextsOf([], ({ choices }) => choices("game/ring"))[0]).toEqual([
      { ...RING, playerId: "player-1" },
      { ...RING, bell: 2, playerId: "player-1" },
    ]);
  });

  it("names the type that was meant", () => {
    expect(() => contextsOf([], ({ choices }) => choices("game/rnig"))).toThrow(/Did you mean "game\/ring"/);
  });

  it("has the refusals of its last thought alone", () => {
    expect(contextsOf([RING, { type: "game/pray" }], ({ refusals }) => refusals)).toEqual([
      [],
      [expect.objectContaining({ code: "unheard", atMs: 0, action: expect.objectContaining({ type: "game/pray" }) })],
      [],
    ]);
  });
});

describe("a result's inapplicable metrics", () => {
  const inapplicableWith = async (fields) =>
    (
      await simulate(
        parseScenario({ map: "@....", players: [{ bot: "camper" }], end: { afterMs: 500 }, ...fields }),
        HERE,
      )
    ).inapplicableMetrics;

  it("are the hunts' where no run had an entity", async () => {
    expect(await inapplicableWith({})).toEqual(["huntsStarted", "huntsPrevented", "chargesSpent"]);
  });

  it("are none where an entity never hunted", async () => {
    expect(await inapplicableWith({ entities: [{ kind: "spirit" }] })).toEqual([]);
  });
});

it("a scenario without a bot loads, and a question that needs one says so", async () => {
  const scenario = parseScenario({ map: "@.>", players: [{}] });
  await expect(simulate(scenario, HERE)).rejects.toThrow(/players\[0\]\.bot: there is none/);
  expect(() => runScenario(scenario)).toThrow(/players\[0\]\.bot: there is none/);
});
