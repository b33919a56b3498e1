// Records each replay in test/golden/replays again from its own setup and actions, and writes its story beside it.
// Run it only when a wrong result has been corrected, and read the diff of the stories.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createGame, loadReplay, type Replay, recordReplay, saveGame, saveReplay, step } from "wardlight";
import { type Played, tellStory } from "./golden/story.js";

const GOLDEN = fileURLToPath(new URL("../test/golden", import.meta.url));

/** The replay that is kept with each format version. It has no map, so few corrections could ever touch it. */
const KEPT_REPLAY = "host-3d";

function play({ setup, steps }: Replay): Played[] {
  let state = createGame(setup);
  return steps.map(({ action }) => {
    const result = step(state, action);
    state = result.state;
    return { action, result };
  });
}

function update(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  writeFileSync(path, text);
  console.log(`Wrote ${path}`);
}

/** These stand for the files that users already have, so one that exists is never written again. */
function keep(formatVersion: number, file: string, text: string): void {
  const folder = join(GOLDEN, `version-${formatVersion}`);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, file))) update(join(folder, file), text);
}

for (const file of readdirSync(join(GOLDEN, "replays")).filter((each) => each.endsWith(".json"))) {
  const name = file.replace(/\.json$/, "");
  const { setup, steps } = loadReplay(readFileSync(join(GOLDEN, "replays", file), "utf8"));
  const actions = steps.map(({ action }) => action);
  const replay = recordReplay(setup, actions);
  const game = play(replay);
  update(join(GOLDEN, "replays", file), saveReplay(replay));
  update(join(GOLDEN, "replays", `${name}.txt`), tellStory(game));

  // The longest save is the one with the most going on.
  const saves = game.map(({ result }) => saveGame(result.state));
  const fullest = saves.reduce((longest, save) => (save.length > longest.length ? save : longest));
  keep(game[0].result.state.formatVersion, `${name}.save.json`, `${fullest}\n`);
  if (name === KEPT_REPLAY) keep(replay.formatVersion, `${name}.replay.json`, saveReplay(replay));
}
