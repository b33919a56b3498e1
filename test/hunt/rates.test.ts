import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/index.js";
import { ATTEMPT, END_HUNT, haunting, START_HUNT, summon, wait } from "../support/haunting.js";
import { expectRate, overSeeds } from "../support/rates.js";
import { at, eventsOf, play } from "../support/scene.js";

describe("an entity's own attempts", () => {
  const ghosts = (count) => Array.from({ length: count - 1 }, (_, id) => summon(`${id}`, "spirit", at(2, 0), "auto"));
  const caged = (seed, config) => haunting({ seed, config, players: [{ sanity: 0 }], drawing: "@#G", control: "auto" });

  /** For each of `count` entities, whether it attempts within `ms`. */
  function attempts(state, count, ms) {
    const attempters = eventsOf(play(state, ...ghosts(count), wait(ms)), "huntStarting").length;
    return Array.from({ length: count }, (_, index) => index < attempters);
  }

  test("come with a chance of 0.05 a second", () => {
    expectRate(overSeeds(3, (seed) => attempts(caged(seed), 1000, 1000)).flat(), 0.05);
    expectRate(attempts(caged(9), 500, 10_000), 1 - 0.95 ** 10);
  });

  test("do so over consecutive seeds too", () => {
    expectRate(overSeeds(1500, (seed) => attempts(caged(seed), 1, 2000)).flat(), 1 - 0.95 ** 2);
  });

  test.each([250, 500, 700, 999, 1000, 1500, 2000])("keep their rate on a tick of %i ms", (tickMs) => {
    const config = parseConfig({ world: { tickMs }, hunt: { attemptChancePerSecond: 0.6 } });
    expectRate(attempts(caged(1, config), 1000, tickMs), 1 - 0.4 ** (tickMs / 1000));
  });
});

test("a hunt lasts 20 to 40 s, evenly spread over consecutive seeds", () => {
  const lengths = overSeeds(
    400,
    (seed) => eventsOf(play(haunting({ seed, players: [] }), ATTEMPT, wait(43_000)), "huntEnded")[0].atMs - 3000,
  );
  for (const from of [20_000, 25_000, 30_000, 35_000]) {
    const inQuarter = lengths.map((ms) => ms >= from && ms <= from + 5000);
    expectRate(inQuarter, 0.25);
  }
  expect(lengths.filter((ms) => ms < 20_000 || ms > 40_000)).toEqual([]);
});

test("a hiding spot is searched in a quarter of all hunts, over seeds and within one game", () => {
  const hidden = (seed) => haunting({ seed, drawing: "G_", players: [{ position: at(1, 0) }] });
  const found = overSeeds(1000, (seed) => eventsOf(play(hidden(seed), ...START_HUNT), "playerDetected").length === 1);
  expectRate(found, 0.25);

  let state = hidden(1);
  const foundInTurn = Array.from({ length: 1000 }, () => {
    const hunt = play(state, { ...ATTEMPT, force: true }, wait(4000), END_HUNT);
    state = hunt.state;
    return eventsOf(hunt, "playerDetected").length === 1;
  });
  expectRate(foundInTurn, 0.25);
});
