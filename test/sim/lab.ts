import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { defineRuleset } from "../../src/index.js";
import { loadScenario, parseScenario } from "../../src/sim/index.js";
import { uniform } from "./samples.js";

export const HAUNTING = "examples/scenarios/haunting.yaml";
export const DARK_FLOOR = "examples/scenarios/dark-floor.yaml";

/** A folder with these files, which is removed after the test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "wardlight-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A ruleset in two TypeScript files, with `ghost.yaml`, in a folder where no package is installed. */
export function copyOfGhost() {
  const folder = folderWith();
  cpSync("test/sim/fixtures/ghost", folder, { recursive: true });
  return folder;
}

/** A scenario under a ruleset with these parts, whose one player does what `act` returns. */
export function ruledBy(parts, { act = () => [], metrics = {}, ...fields } = {}) {
  const mine = (view) => ({ actions: act(view), memory: undefined });
  const ruleset = defineRuleset({ name: "game", ...parts });
  return steeredBy(act, { module: { ruleset, bots: { mine }, metrics }, ...fields });
}

/** A scenario whose one player does what `act` returns, and remembers nothing. */
export function steeredBy(act, fields = {}) {
  const bot = (view, _, random) => ({ actions: act(view, random), memory: undefined });
  return parseScenario({
    map: `#@${".".repeat(30)}#`,
    players: [{ bot: "mine" }],
    end: { afterMs: 3000 },
    module: { bots: { mine: bot } },
    ...fields,
  });
}

/**
 * A game whose odds are known exactly. The goblin is walled in, and spawns with a torch with the chance
 * `monsters.goblin.torch.spawnChance`, which is therefore the mean of the metric `hasTorch`.
 */
export function coinFlip(spawnChance, metrics = {}) {
  const hasTorch = ({ state }) => state.monsters[0].pocketConsumable !== null;
  return parseScenario({
    name: "coin",
    map: "#@#.#",
    config: { monsters: { goblin: { torch: { spawnChance, spawnChancePerDepth: 0 } } } },
    players: [{ bot: "sneaker" }],
    monsters: [{ kind: "goblin", position: { x: 3, y: 0 } }],
    end: { afterMs: 1 },
    module: { metrics: { hasTorch, ...metrics } },
  });
}

/**
 * A game of one throw, won with the chance `chanceOf(knobs)`. With `shuffles`, every value of a knob deals other luck.
 * `shape` has the ruleset's knobs.
 */
export function lottery(shape, chanceOf, { shuffles = false } = {}) {
  const wins = ({ seed, state: { config } }) =>
    uniform(`${seed} ${shuffles && JSON.stringify(config.custom)}`)() < chanceOf(config.custom);
  return ruledBy({ knobs: z.object(shape) }, { metrics: { wins }, map: "@", end: { afterMs: 1 } });
}

/** One of the small scenarios with a planted flaw, or `fair`. */
export const flawed = (name) => loadScenario(`examples/scenarios/flaws/${name}.yaml`);

export async function errorOf(work) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}
