import { dirname, relative, resolve } from "node:path";
import type { Command } from "commander";
import { parseSource } from "../sim/loading/yaml.js";
import { requireModule } from "../sim/system/installation.js";
import { print, writeFile } from "./output.js";
import { commandLine, fileWord } from "./reproduce.js";

const STARTER = `formatVersion: 1
name: My first scenario

# # wall   . floor   , lit floor   + door   * locked door   _ hiding spot   @ start   > exit
# For a file beside this one (ASCII, MovingAI, Tiled or LDtk), write: map: crypt.tmx
map: |
  ########################
  #@.....#.......#.......#
  #......+.......#..,,...#
  #......#..#.#..+..,,...#
  ###.####.......#.......#
  #................#....>#
  ########################

# Floors are dark from depth 4.
depth: 4

# Any knob of the rules. Try others with --set, compare, sweep and tune, or see which matter with rank.
config:
  monsters:
    goblin:
      torch: { spawnChance: 0.3 }
      # For stealth: it sees only what is ahead of it, and goes round its comrades to surround a player.
      sightDegrees: 180
      flanks: true
    orc: { sightDegrees: 180, flanks: true }

# Bots: thief and warden play well. sneaker, fighter, investigator and unprotected are novices.
players:
  - bot: fighter
    inventory: [{ type: torch }]

# Scattered anew in each run. To place one, give it a position, a marker or a room. It may have a patrol.
monsters:
  - { kind: goblin, count: 4, minDistanceTiles: 5 }
  - { kind: orc, count: 2, minDistanceTiles: 5 }

# entities:
#   - { kind: { oneOf: [demon, spirit] } }

# What the team must do before it leaves. "wardlight audit" then looks for flaws in the balance.
# objective: { nearEntityMs: 60000 }

# A run also ends when every player has died or escaped.
end:
  afterMs: 120000
`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a scenario to start from; it never overwrites a file")
    .argument("[file]", "ending in .yaml or .json", "scenario.yaml")
    .addHelpText("after", "\nExample:\n  wardlight init crypt.yaml")
    .action((file: string) => {
      const schema = requireModule.resolve("wardlight/scenario.schema.json");
      const $schema = relative(dirname(resolve(file)), schema).replaceAll("\\", "/");
      writeFile(
        file,
        /\.json$/i.test(file) ? starterAsJson($schema) : `# yaml-language-server: $schema=${$schema}\n${STARTER}`,
        "wx",
      );
      print(`Next: ${commandLine(["simulate", fileWord(file), "--runs", "500", "--report", "report.html"])}`);
    });
}

function starterAsJson($schema: string): string {
  const starter = parseSource(STARTER, "starter").value as { map: string };
  const map = starter.map.trim().split(/\s+/);
  return `${JSON.stringify({ $schema, ...starter, map }, null, 2)}\n`;
}
