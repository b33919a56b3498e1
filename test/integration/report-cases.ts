import { readFileSync } from "node:fs";
import { HAUNTING } from "../sim/lab.js";

// Questions whose reports are awkward to draw, and the files that they ask about.

export const MARKUP = "<img src=x>";
const LONG = "a variant with a name so long that it must wrap, and which ends like its twin";

/** A perfect maze with its corridors on odd tiles, by the binary tree method. */
function maze(width, height) {
  const rows = Array.from({ length: height }, () => Array(width).fill("#"));
  let roll = 1;
  for (let y = 1; y < height; y += 2) {
    for (let x = 1; x < width; x += 2) {
      roll = (roll * 48271) % 2147483647;
      rows[y][x] = ".";
      if (x > 1 && (y === 1 || roll % 2 === 0)) rows[y][x - 1] = ".";
      else if (y > 1) rows[y - 1][x] = ".";
    }
  }
  rows[1][1] = "@";
  rows[height - 2][width - 2] = ">";
  return rows.map((row) => row.join(""));
}

/** Nobody starts on the `@`, and the one on the hiding spot cannot move, and dies there. */
const PARTY_ROWS = ["#########", "#@..._..#", "#.......=", "#.s...+>#", "###*#####"];

export const FILES = {
  "haunting.yaml": readFileSync(HAUNTING),
  "spot.yaml": readFileSync("examples/scenarios/flaws/safe-spot.yaml"),
  "scales.mjs": `const roll = (seed) => 1 + ((Number(seed.split(":").at(-1)) * 7) % 11);
    export const metrics = {
      gold: ({ seed, state }) => roll(seed) * 1234567 * (1 + state.config.hunt.cooldownMs),
      dust: ({ seed, state }) => roll(seed) * 1e-7 * (1 + state.config.hunt.cooldownMs / 60000),
      offset: ({ seed, state }) => 1e9 + roll(seed) + state.config.hunt.cooldownMs / 1e4,
      debt: ({ seed, state }) => -roll(seed) * 1e21 * (1 + state.config.hunt.cooldownMs),
      aMetricWhoseAuthorSparedNoWordsInNamingItProperly: ({ seed, state }) => roll(seed) / 3 + state.config.hunt.cooldownMs,
    };`,
  "scales.json": JSON.stringify({
    map: "#@....>#",
    module: "scales.mjs",
    players: [{ bot: "fighter", hp: 3 }],
    monsters: [{ kind: "goblin" }],
    end: { afterMs: 3_600_000 },
  }),
  "faulty.mjs": 'export const metrics = { luck: ({ seed }) => (seed === "1:23" ? Number.NaN : seed.length) };',
  "faulty.json": JSON.stringify({ map: "#@.>#", module: "faulty.mjs", players: [{ bot: "sneaker" }] }),
  "party.mjs": "export const bots = { still: () => ({ actions: [], memory: undefined }) };",
  "party.json": JSON.stringify({
    map: { text: PARTY_ROWS, legend: { s: { marker: "side" } } },
    module: "party.mjs",
    players: [
      { bot: "still", position: { x: 5, y: 1 }, hp: 1 },
      { bot: "sneaker", marker: "side" },
      { bot: "fighter", position: { x: 3, y: 2 } },
    ],
    monsters: [{ kind: "orc", position: { x: 6, y: 1 }, alerted: true }],
    depth: 1,
    end: { afterMs: 20_000 },
  }),
  "maze.json": JSON.stringify({
    map: maze(301, 41),
    players: [{ bot: "fighter", hp: 2, inventory: [{ type: "torch", lit: true }] }],
    monsters: [{ kind: "orc", position: { x: 21, y: 1 } }],
    end: { afterMs: 20_000 },
  }),
};

const KINDS = "entities.0.kind=demon,spirit,wraith,mare,shade,revenant";
const CHARGES = "protection.crucifix.charges";
const words = (line, ...more) => [...line.split(" "), ...more];
const variants = (...list) => list.flatMap((variant) => ["--variant", variant]);

export const QUESTIONS = {
  "a changed scenario": words("simulate haunting.yaml --runs 20 --set entities.0.kind=mare --set", `name=${MARKUP}`),
  "one run": words("simulate haunting.yaml --runs 1"),
  "one run of each variant": words("compare haunting.yaml --runs 1", ...variants("players.0.bot=unprotected")),
  "one run at each point": words(`sweep haunting.yaml --runs 1 --knob ${CHARGES}=1..3`),
  "awkward names": words(
    "compare haunting.yaml --runs 6",
    ...variants(`10:${CHARGES}=10`, `2:${CHARGES}=1`, `5:${CHARGES}=5`, "baseline:players.0.bot=unprotected"),
    ...variants(`one ${LONG}:depth=1`, `two ${LONG}:entities.0.kind=mare`, "<img>\u202e:entities.0.kind=spirit"),
  ),
  "six text values": words(`sweep haunting.yaml --runs 4 --knob ${KINDS}`),
  "text, then numbers": words(
    `sweep haunting.yaml --runs 4 --knob entities.0.kind=demon,spirit --knob ${CHARGES}=1..3`,
  ),
  "two text knobs": words(
    "sweep haunting.yaml --runs 4 --knob entities.0.kind=demon,mare --knob players.0.bot=investigator,unprotected,sneaker",
  ),
  "ten series": words("sweep scales.json --runs 10 --knob monsters.goblin.hp=2..8:2 --knob players.0.hp=1..10"),
  "forty variants": words(
    "compare party.json --runs 1",
    ...variants(...Array.from({ length: 40 }, (_, index) => `players.2.hp=${index + 1}`)),
  ),
  "uneven numbers": words("sweep scales.json --runs 10 --metric gold --knob hunt.cooldownMs=0,1000,2000,60000"),
  "knobs in the millions": words("sweep scales.json --runs 10 --knob hunt.cooldownMs=1000000..3000000:250000"),
  "huge and tiny metrics": words("simulate scales.json --runs 30 --metric dust"),
  "huge and tiny differences": words("compare scales.json --runs 10", ...variants("hunt.cooldownMs=60000")),
  "a knob that does nothing": words("sweep party.json --runs 2 --knob hunt.cooldownMs=1,2"),
  "several players": words("simulate party.json --runs 10"),
  "a wide maze": words("simulate maze.json --runs 3"),
  "a ranking": words("rank spot.yaml --runs 40 --knob hunt --knob entities.spirit --knob end.afterMs=9000,35000"),
  "a leaderboard": words(
    `search spot.yaml --runs 30 --over players.0.bot.options.flee=far,hide --over players.0.id=Ada,${MARKUP.replace(" ", "/")}`,
  ),
  "an audit": words("audit spot.yaml --runs 40"),
  "a search": words("tune scales.json --runs 30 --knob players.0.hp=1..12 --target 60%"),
  "a tuning of several knobs": words(
    "tune scales.json --runs 60 --knob players.0.hp=1..12 --knob hunt.cooldownMs=0..60000 --target 60% --target depth=1:dust=1e-6",
  ),
};
