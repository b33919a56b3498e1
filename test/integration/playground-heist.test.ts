import { expect, test } from "vitest";
import { heist } from "../../examples/stealth/heist.js";
import { marked } from "../../examples/stealth/tiles.js";
import { PHONE, playgroundInChromium } from "./playground-site.js";

const open = playgroundInChromium();
const STILL = { reducedMotion: "reduce" } as const;

test("a click puts out a sconce, the floor under it goes dark, and the timeline brings the light back", async () => {
  const you = await open({ scene: "heist" }, STILL);
  const start = await you.state();
  const [sconce] = marked(start, "sconce");
  const redBelow = async () => (await you.colorAt(start, { x: sconce.x + 1, y: sconce.y + 1 })).red;
  const lit = await redBelow();
  await you.clickTile(start, sconce);
  await you.waitForLog(/You put out the sconce/);
  expect(await redBelow()).toBeLessThan(lit / 2);
  expect(await you.page.innerText("#hint")).toMatch(/Slip to the key/);
  await you.page.fill("#timeline", "0");
  await you.frames();
  expect(await redBelow()).toBe(lit);
});

test("a tile that a guard watches is red, until a slider narrows its sight", async () => {
  const you = await open({ scene: "heist", "custom.guards": "1", "custom.earshotTiles": "30" }, STILL);
  await you.page.getByRole("slider", { name: "monsters.guard.sightDegrees" }).fill("200");
  await you.press("p");
  const watched = async () => heist.viewFor(await you.state()).custom.guards[0].watched;
  const wide = await watched();
  const state = await you.state();
  const colors = await Promise.all(wide.map((tile) => you.colorAt(state, tile)));
  await you.page.getByRole("slider", { name: "monsters.guard.sightDegrees" }).fill("1");
  await you.frames();
  const narrow = await watched();
  const index = wide.findIndex(({ x, y }) => !narrow.some((tile) => tile.x === x && tile.y === y));
  expect((await you.colorAt(state, wide[index])).red).toBeLessThan(colors[index].red - 5);
});

test("on a phone the scenes share a row with the name, a tap throws a torch, and a save opens again", async () => {
  const you = await open({ scene: "heist" }, { ...PHONE, ...STILL });
  const [name, tabs] = await Promise.all(["h1", "#scenes"].map((each) => you.page.locator(each).boundingBox()));
  expect(tabs.y).toBeLessThan(name.y + name.height);
  const start = await you.state();
  const { x, y } = start.players[0].position;
  await you.page.getByRole("button", { name: "Throw" }).tap();
  await you.page.tap("#canvas", { position: (await you.pointsOf(start, [{ x: x + 3, y }]))[0] });
  await you.frames();
  const save = await you.save();
  expect((await you.state()).groundItems.at(-1)).toMatchObject({ position: { x: x + 3, y }, item: { lit: true } });

  const other = await open();
  expect(await other.load("heist.json", save)).toBe("Loaded heist.json.");
  expect(JSON.parse(await other.save())).toEqual(JSON.parse(save));
});
