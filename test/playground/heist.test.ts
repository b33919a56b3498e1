import { expect, test } from "vitest";
import { hashState, terrainAt } from "wardlight";
import { readAddress, writeAddress } from "../../examples/playground/game/address.js";
import { mapOf, marked, tilesOf } from "../../examples/playground/game/map.js";
import { readSave, writeSave } from "../../examples/playground/game/save-file.js";
import { Session } from "../../examples/playground/game/session.js";
import { darkFloor } from "../../examples/playground/scenes/dark-floor.js";
import { heist } from "../../examples/playground/scenes/heist.js";
import { followHints } from "./newcomer.js";
import { logOf, pageless } from "./pageless.js";

const EMPTY_HALLS = { "custom.guards": 0 };

function onSecondFloor() {
  const you = pageless(Session.begin(heist, "1"));
  you.wait(1000);
  you.session.act({ type: "movePlayer", to: marked(mapOf(you.session.now.state), "stairs")[0], teleport: true });
  return you;
}

test.each(["keyboard", "touch"] as const)(
  "the hints lead by %s through darkness and fire to the way out",
  async (device) => {
    const you = pageless(Session.begin(heist, "1"), device);
    const hints = await followHints(you, 1000);
    expect(/\b(press|click|WASD)\b/.test(hints.join(" "))).toBe(device === "keyboard");
    expect(logOf(you.session).join(" ")).toMatch(
      /^You put out the sconce.*throw a burning torch.*pick up the key.*key turns.*down the stairs/,
    );
    expect([you.session.outcome.title, you.notices]).toEqual(["You got away", []]);
  },
);

test("Pick up takes the key before a torch that lies nearer, and so does a walk onto both", () => {
  const you = pageless(Session.begin(heist, "1", EMPTY_HALLS));
  const { x, y } = you.session.view.self.position;
  const lay = (item, dx) => you.session.act({ type: "addItem", item, to: { position: { x: x + dx, y } } });
  lay({ type: "torch" }, 0);
  lay({ type: "torch" }, 1);
  lay({ type: "other", name: "key" }, 1);
  you.press("e");
  lay({ type: "other", name: "key" }, 1);
  you.controls.click({ x: x + 1, y });
  you.wait(1000);
  expect(logOf(you.session)).toEqual(["You pick up the key.", "You pick up the key."]);
});

test("a tap on the locked door walks there, and says what is missing", () => {
  const you = pageless(Session.begin(heist, "1", EMPTY_HALLS), "touch");
  const { state } = you.session.now;
  you.session.act({ type: "removeMonster", monsterId: state.monsters[0].id });
  you.tapTile(tilesOf(mapOf(state)).find((tile) => terrainAt(state, tile) === "lockedDoor"));
  you.wait(20_000);
  expect(you.notices).toEqual(["It is locked. Find the key."]);
});

test("a new floor is unexplored, and the timeline leads back to the old one", () => {
  const { session } = onSecondFloor();
  expect(tilesOf(mapOf(session.now.state)).filter((tile) => terrainAt(session.now.memory, tile))).toHaveLength(
    session.view.tiles.length,
  );
  expect(session.view.custom.floor).toBe(2);
  session.seek(0);
  expect([session.view.custom.floor, session.now.state.map]).toEqual([1, Session.begin(heist, "1").now.state.map]);
});

test("a save of a later floor has the same future, and opens as no other scene", async () => {
  const you = onSecondFloor();
  const text = writeSave(you.session);
  const other = pageless(await readSave(new Blob([text])));
  you.wait(3000);
  other.wait(3000);
  expect(hashState(other.session.now.state)).toBe(hashState(you.session.now.state));

  const relabelled = (save, scene) => readSave(new Blob([JSON.stringify({ ...JSON.parse(save), scene })]));
  await expect(relabelled(text, "dark-floor")).rejects.toThrow(/not one of these scenes/);
  await expect(relabelled(writeSave(Session.begin(darkFloor, "1")), "heist")).rejects.toThrow(
    /not one of these scenes/,
  );
});

test("the ruleset's knobs come from the address, within their ranges, and change the game that is running", () => {
  const complaints = [];
  const session = readAddress("?scene=heist&custom.guards=1&custom.guardDie=99", (text) => complaints.push(text));
  expect(session.now.state.monsters.map(({ kind }) => kind)).toEqual(["guard", "lurker"]);
  expect(complaints).toEqual([expect.stringMatching(/custom.guardDie: got 99/)]);

  session.tune({ "custom.throwTiles": 1 });
  const { x, y } = session.view.self.position;
  expect(session.act({ type: "heist/throw", position: { x: x + 2, y } }).code).toBe("outOfReach");
  expect(writeAddress(session)).toBe("?scene=heist&seed=1&custom.guards=1&custom.throwTiles=1");
});
