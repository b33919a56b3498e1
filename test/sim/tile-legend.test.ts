import { join } from "node:path";
import { expect, it } from "vitest";
import { loadScenario } from "../../src/sim/index.js";
import { tmx } from "../maps/builders.js";
import { errorOf, folderWith } from "./lab.js";

const ONE_LAYER = tmx(
  `<tileset firstgid="1" name="dunes">
    <tile id="3" class="glass"/><tile id="4"><objectgroup><object width="8" height="8"/></objectgroup></tile>
  </tileset>
  <layer name="Ground"><data encoding="csv">1,3,3,4,5,2</data></layer>`,
  'width="6" height="1"',
);

function load(options, text = ONE_LAYER) {
  const scenario = `players: [{ bot: sneaker, position: { x: 1, y: 0 } }]\nmap:\n  file: dunes.tmx\n  ${options}`;
  return loadScenario(join(folderWith({ "s.yaml": scenario, "dunes.tmx": text }), "s.yaml"));
}

it("a map of one layer gets an error whose suggestion works as it is written", async () => {
  const { message } = await errorOf(() => load(""));
  expect(message).not.toContain("terrainOf");
  const [, suggested] = /tileLegend, such as (\[.*?\}\])/.exec(message);
  expect((await load(`tileLegend: ${suggested}`)).map.rows).toEqual(["#...##"]);
});

it("tileLegend maps ids, names and collision shapes", async () => {
  const { map } = await load(`tileLegend:
    - { layer: Ground, tileset: dunes, id: 0, terrain: hidingSpot }
    - { name: [glass], terrain: window }
    - { hasCollisionShapes: true, terrain: wall }`);
  expect(map.rows).toEqual(["_..=#."]);
});

it("a map of several floors gets an error whose suggestions work as they are written", async () => {
  const floor = (name, cells) =>
    `<group name="${name}"><layer name="Walls"><data encoding="csv">${cells}</data></layer></group>`;
  const house = tmx(floor("Ground", "1,0,0,0,1") + floor("Upstairs", "1,0,0,1,0"), 'width="5" height="1"');
  const { message } = await errorOf(() => load("", house));
  const [, suggested] = /option level, such as (".*?")/.exec(message);
  expect((await load(`level: ${suggested}`, house)).map.rows).toEqual(["#...#"]);
  expect((await load("level: [Ground, Upstairs]", house)).map.rows).toEqual(["#..##"]);
});

it("a fault in tileLegend is named with its place", async () => {
  const { message } = await errorOf(() => load("tileLegend: [{ id: 0, terrain: wal }]"));
  expect(message).toContain('map.tileLegend[0].terrain: got "wal". Did you mean "wall"?');
});
