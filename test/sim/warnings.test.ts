import { describe, expect, it } from "vitest";
import { compare, loadScenario, parseScenario, runScenario, simulate, sweep } from "../../src/sim/index.js";
import { DARK_FLOOR, HAUNTING, ruledBy } from "./lab.js";

const scenarioWith = (fields) =>
  parseScenario({ map: "@...>", players: [{ bot: "thief" }], end: { afterMs: 2000 }, ...fields });
const GHOST = [{ kind: "spirit" }];

it.each([
  [{ map: "....>" }, /^players\[0\]: the map has no start/],
  [{ map: "@...." }, /"thief" seeks an exit, and the map has none/],
  [{ map: "@.#.>" }, /no way leads to one/],
  [{ map: { oneOf: ["@..>", "@..."] } }, /the map ".*" has none/],
  [{ end: { atExit: false, afterMs: 2000 } }, /with end\.atExit off nobody can leave/],
  [{ objective: { nearEntityMs: 1000 } }, /^objective: it needs an entity/],
  [{ objective: { identify: true }, entities: GHOST }, /nobody carries either/],
  [{ objective: { nearEntityMs: 2000 }, entities: GHOST }, /it takes 2000 ms, and a run stops after 2000/],
  [{ players: [{ bot: "warden", leaveAtMs: 2000 }] }, /before they leave/],
  [
    {
      map: { text: "@.>#.", rooms: [{ id: "cell", x: 4, y: 0, width: 1, height: 1 }] },
      objective: { room: "cell", forMs: 1 },
    },
    /no way leads into the room "cell"/,
  ],
  [
    { players: [{ bot: { name: "camper", options: { at: [9, 0] } } }] },
    /options\.at: the tile \(9, 0\) is outside the map/,
  ],
  [
    {
      map: "@.#.",
      players: [
        {
          bot: {
            name: "camper",
            options: {
              at: {
                oneOf: [
                  [1, 0],
                  [3, 0],
                ],
              },
            },
          },
        },
      ],
    },
    /\(3, 0\) cannot be walked to/,
  ],
])("%j warns", (fields, warning) => {
  expect(runScenario(scenarioWith(fields)).warnings).toEqual([expect.stringMatching(warning)]);
});

it.each([{}, { map: "@....", players: [{ bot: "camper" }] }, { map: "@.+.>" }])("%j does not warn", (fields) => {
  expect(runScenario(scenarioWith(fields)).warnings).toEqual([]);
});

it.each([HAUNTING, DARK_FLOOR])("%s does not warn", async (file) => {
  expect((await simulate(await loadScenario(file), { runs: 3, workers: 0 })).warnings).toEqual([]);
});

it("a question warns if no run had a hunt, and of a variant's fault once", async () => {
  const late = { "players.0.leaveAtMs": 9000 };
  const { warnings } = await compare(scenarioWith({ entities: GHOST }), { a: late, b: late }, { runs: 5, workers: 0 });
  expect(warnings).toEqual([expect.stringMatching(/before they leave/), expect.stringMatching(/no hunt in any run/)]);
});

it("a sweep names the point that a warning is about, and says nothing of a scenario that no point plays", async () => {
  const scenario = scenarioWith({ objective: { identify: true }, entities: GHOST });
  const warningsWith = async (loadouts) =>
    (await sweep(scenario, { "players.0.loadout": loadouts }, { runs: 1, workers: 0 })).warnings.filter((warning) =>
      warning.includes("clues"),
    );
  expect(await warningsWith([["salt"], []])).toEqual([
    expect.stringMatching(/^with players\.0\.loadout=\[\]: objective/),
  ]);
  expect(await warningsWith([["salt"], ["sage"]])).toEqual([]);
});

describe("an ending that must be announced", () => {
  const chatter = Array.from({ length: 50 }, (_, index) => ({ type: "announce", name: `step-${index}` }));
  /** The name is put together, so no search of the source would find it. Only every fifth seed is lost. */
  const outcomeOf = ({ seed }) => `floor-${/[05]$/.test(seed) ? "lost" : "won"}`;
  const endingOn = (onEvent, before = []) =>
    ruledBy(
      { onTurn: ({ state }) => [...before, { type: "announce", name: outcomeOf(state) }] },
      { end: { afterMs: 3000, onEvent } },
    );
  const warningsWith = async (...setup) => (await simulate(endingOn(...setup), { runs: 10 })).warnings;

  it("gets a warning if no run had it, with the name that was meant", async () => {
    expect(await warningsWith(["floor-lost", "floor-wno"])).toEqual([
      expect.stringMatching(/^end\.onEvent: "floor-wno" never came.*Did you mean "floor-won"\?$/),
    ]);
  });

  it("gets none if some run had it, among however many other names", async () => {
    expect(await warningsWith(["floor-lost", "floor-won"], chatter)).toEqual([]);
  });

  it("may be a mistyped type of event, while a true type needs no announcing", async () => {
    expect(await warningsWith(["huntEnded", "playerDide"])).toEqual([expect.stringMatching(/mean "playerDied"/)]);
  });

  it("is also missed where only a variant awaits it", async () => {
    const { warnings } = await compare(endingOn("floor-won"), [{ "end.onEvent": "never" }], { runs: 5 });
    expect(warnings).toEqual([expect.stringMatching(/"never" never came/)]);
  });

  it("is missed by a single run that timed out, and not by one that had another ending", () => {
    expect(runScenario(endingOn("floor-lost")).warnings).toEqual([expect.stringMatching(/"floor-lost" never came/)]);
    expect(runScenario(endingOn(["floor-lost", "floor-won"])).warnings).toEqual([]);
  });
});
