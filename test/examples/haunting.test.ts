import { describe, expect, test } from "vitest";
import {
  diffView,
  entityStatus,
  eventsFor,
  hashState,
  lightAt,
  parseMap,
  patchView,
  saveGame,
  saveReplay,
  terrainAt,
} from "wardlight";
import * as z from "zod/mini";
import { kinds } from "../../examples/haunting/knobs.js";
import { haunting } from "../../examples/haunting/ruleset.js";
import { house } from "./haunting-house.js";

const map = house(
  `
  #################
  #_............s.#
  #...............#
  ##+##############
  #s.f#
  ##D##
  #@v@#
  #####
  `,
  [
    { id: "gallery", x: 1, y: 1, width: 15, height: 2 },
    { id: "hall", x: 1, y: 4, width: 3, height: 1 },
  ],
);
const HALL = { x: 2, y: 4 };
const GALLERY_SWITCH = { x: 14, y: 1 };
const FRONT_DOOR = { x: 2, y: 5 };
const LAIR = { x: 8, y: 2 };

const wait = (ms) => ({ type: "advance", ms });
const put = (playerId, to) => ({ type: "movePlayer", playerId, to, teleport: true });
const flip = (roomId, on = true) => ({ type: "haunting/setSwitch", playerId: "ada", roomId, on });
const flashlight = (on) => ({ type: "haunting/setFlashlight", playerId: "ada", on });
const name = (kind) => ({ type: "haunting/nameGhost", playerId: "ada", kind });
const kill = (playerId) => ({ type: "damagePlayer", playerId, amount: 99 });
const resetFuse = { type: "haunting/resetFuse", playerId: "ada" };
const driveOff = { type: "haunting/driveOff", playerId: "ben" };
const prove = { type: "setData", data: { readings: 140 } };
const warn = { type: "attemptHunt", entityId: "ghost" };
const hunt = [warn, wait(3000)];
const endHunt = { type: "endHunt", entityId: "ghost" };
const lightGallery = [put("ada", GALLERY_SWITCH), flip("gallery")];

const setupOf = (custom, config = {}) => ({
  seed: "kept on the server",
  map,
  players: [{ id: "ada", loadout: ["sage"] }, { id: "ben" }],
  config: { ...config, custom },
});

function play(state, ...actions) {
  const step = haunting.run(state, actions.flat());
  expect([step.refusal, step.refusals]).toEqual([undefined, undefined]);
  return step.state;
}

/** The ghost haunts the gallery, and stands still in the middle of it. */
const scene = (fixedKind, knobs = {}) =>
  play(
    haunting.createGame(setupOf({ fixedKind, ...knobs })),
    { type: "updateEntity", entityId: "ghost", control: "host", roomId: "gallery" },
    { type: "moveEntity", entityId: "ghost", to: LAIR, teleport: true },
  );

const refusalOf = (state, action) => haunting.step(state, action).refusal?.code;
const litRooms = (state) => map.rooms.map(({ id }) => id).filter((id) => !state.switchedOffRoomIds.includes(id));
const speedOf = (state) => entityStatus(state, "ghost").speedFactor;

describe("a new case", () => {
  test("draws every kind and every room, and no room gives a kind away", () => {
    const ghosts = Array.from({ length: 60 }, (_, seed) => haunting.createGame({ seed, map }).entities[0]);
    expect(new Set(ghosts.map(({ kind, roomId }) => `${kind} ${roomId}`)).size).toBe(kinds.length * map.rooms.length);
  });

  test("needs a room to haunt", () => {
    expect(() => haunting.createGame({ seed: 1, map: parseMap("@..") })).toThrow(/onFloor.*at least one room/);
  });

  test("begins on each new map, in the dark and with an empty journal", () => {
    const solved = play(
      scene("spirit"),
      put("ada", HALL),
      flip("hall"),
      kill("ada"),
      { ...name("spirit"), playerId: "ben" },
      prove,
      driveOff,
    );
    const next = play(solved, { type: "enterFloor", map });
    expect(next.data).toEqual({
      instruments: [],
      readings: 0,
      powerOn: true,
      switchedOn: [],
      suspect: null,
      outcome: "open",
    });
    expect([litRooms(next), next.entities.length]).toEqual([[], 1]);
  });

  test("has a default and a description for each knob, and a range for each number", () => {
    const leaves = (schema) => (schema.properties ? Object.values(schema.properties).flatMap(leaves) : [schema]);
    const knobs = leaves(z.toJSONSchema(haunting.knobsSchema));
    expect(knobs).toHaveLength(18);
    for (const knob of knobs) {
      const range = typeof knob.default === "number" ? ["minimum", "maximum"] : [];
      expect(Object.keys(knob)).toEqual(expect.arrayContaining(["default", "description", ...range]));
    }
  });
});

describe("a flashlight", () => {
  const dark = play(scene("spirit"), put("ada", { x: 5, y: 1 }));
  const litSides = (state) => [2, 8].map((x) => lightAt(state, { x, y: 1 }) > 0);

  test("lights the way that its holder faces, and only while it is on", () => {
    const lit = play(dark, flashlight(true));
    expect(litSides(dark)).toEqual([false, false]);
    expect(litSides(lit)).toEqual([false, true]);
    expect(litSides(play(lit, { type: "updatePlayer", playerId: "ada", facing: { x: -1, y: 0 } }))).toEqual([
      true,
      false,
    ]);
    expect(litSides(play(lit, flashlight(false)))).toEqual([false, false]);
  });

  test("lets a hunter detect its holder from farther away", () => {
    const far = play(dark, { type: "moveEntity", entityId: "ghost", to: GALLERY_SWITCH }, hunt);
    expect(entityStatus(far, "ghost").detectedPlayerIds).toEqual([]);
    expect(entityStatus(play(far, flashlight(true)), "ghost").detectedPlayerIds).toEqual(["ada"]);
  });

  test("cannot be hidden from the ghost by switching electronics off", () => {
    const cheat = { type: "updatePlayer", playerId: "ada", electronics: false };
    expect(refusalOf(play(dark, flashlight(true)), cheat)).toBe("followsFlashlight");
  });

  test("is handed to a player who joins late", () => {
    const { lights } = play(dark, { type: "addPlayer", player: { id: "cy" } });
    expect(lights.at(-1)).toMatchObject({ holder: { playerId: "cy" }, on: false });
  });
});

describe("the power", () => {
  const inHall = play(scene("spirit", { maxLitRooms: 1 }), put("ada", HALL), flip("hall"));
  const tripped = play(inHall, lightGallery, put("ada", HALL));

  test("a switch lights its own room, and darkens it again", () => {
    expect(litRooms(inHall)).toEqual(["hall"]);
    expect(litRooms(play(inHall, flip("hall", false)))).toEqual([]);
  });

  test("no switch works from afar, or through a wall", () => {
    expect(refusalOf(inHall, flip("gallery"))).toBe("outOfReach");
    expect(refusalOf(inHall, flip("attic"))).toBe("outOfReach");
    expect(refusalOf(play(scene("spirit", { reachMeters: 4 }), put("ada", { x: 1, y: 2 })), flip("hall"))).toBe(
      "outOfReach",
    );
  });

  test("one switch too many trips the fuse, and the same switch twice does not", () => {
    expect([tripped.data.powerOn, litRooms(tripped)]).toEqual([false, []]);
    expect(litRooms(play(inHall, flip("hall")))).toEqual(["hall"]);
  });

  test("only the fuse box brings it back, with every switch off", () => {
    expect(litRooms(play(tripped, flip("hall", false)))).toEqual([]);
    expect(litRooms(play(tripped, resetFuse))).toEqual([]);
    expect(litRooms(play(tripped, resetFuse, flip("hall")))).toEqual(["hall"]);
  });

  test("is off as the team arrives, with startsTripped", () => {
    const arrived = play(scene("spirit", { startsTripped: true }), put("ada", HALL), flip("hall"));
    expect(litRooms(arrived)).toEqual([]);
    expect(litRooms(play(arrived, resetFuse, flip("hall")))).toEqual(["hall"]);
  });

  test("the fuse is not reset from afar, or while it holds", () => {
    expect(refusalOf(play(tripped, put("ada", LAIR)), resetFuse)).toBe("outOfReach");
    expect(refusalOf(inHall, resetFuse)).toBe("powerIsOn");
  });
});

describe("a hunt", () => {
  const calm = play(scene("spirit"), lightGallery);
  const signs = (state) => [haunting.viewFor(state, "ada").entities.length, terrainAt(state, FRONT_DOOR)];

  test("shows the ghost and locks the front door, from its start to its end", () => {
    expect(signs(calm)).toEqual([0, "closedDoor"]);
    expect(signs(play(calm, hunt))).toEqual([1, "lockedDoor"]);
    expect(signs(play(calm, hunt, wait(40_000)))).toEqual([0, "closedDoor"]);
  });

  test("keeps a player in, where its warning lets them out", () => {
    const inside = play(calm, put("ada", HALL), { type: "setTile", position: FRONT_DOOR, terrain: "openDoor" });
    const runOut = { type: "movePlayer", playerId: "ada", to: { x: 2, y: 6 } };
    expect(refusalOf(play(inside, hunt), runOut)).toBe("blocked");
    expect(play(inside, warn, wait(2999), runOut).players[0].position).toEqual(runOut.to);
    expect(signs(play(inside, warn, endHunt))).toEqual([0, "openDoor"]);
  });
});

describe("a ghost that gathers speed", () => {
  const chase = (kind, knobs = {}) => play(scene(kind, knobs), put("ada", { x: 5, y: 1 }), hunt, wait(900));

  test("gains it while it detects someone, up to the top", () => {
    expect(speedOf(chase("stalker"))).toBeCloseTo(1.5);
    expect(speedOf(play(chase("stalker"), wait(5000)))).toBe(2);
  });

  test.each([
    ["its quarry is out of sight", put("ada", HALL)],
    ["sage blinds it", { type: "applyProtection", playerId: "ada", itemType: "sage" }],
    ["the hunt ends", endHunt],
  ])("loses it when %s", (_, action) => {
    expect(speedOf(play(chase("stalker"), action, wait(100)))).toBe(1);
  });

  test("is whichever kind has the knob", () => {
    const ghosts = { spirit: { speedGainPerSecond: 0.5 }, stalker: { speedGainPerSecond: 0 } };
    expect(kinds.filter((kind) => speedOf(chase(kind)) > 1)).toEqual(["stalker"]);
    expect(kinds.filter((kind) => speedOf(chase(kind, { ghosts })) > 1)).toEqual(["spirit"]);
  });
});

describe("a ghost that kills the lights", () => {
  const lit = (kind, knobs = {}) => play(scene(kind, knobs), lightGallery, put("ada", HALL), flip("hall"));

  test("switches off the room that it is in, and no other", () => {
    expect(litRooms(play(lit("gloom"), wait(120_000)))).toEqual(["hall"]);
  });

  test("trips the fuse as its hunt starts, and not at the warning", () => {
    const warned = play(lit("gloom", { ghosts: { gloom: { snuffChance: 0 } } }), warn, wait(2999));
    expect(litRooms(warned)).toEqual(["gallery", "hall"]);
    expect(play(warned, wait(1))).toMatchObject({ data: { powerOn: false }, switchedOffRoomIds: ["gallery", "hall"] });
  });

  test.each(["spirit", "stalker"])("is no %s", (kind) => {
    expect(litRooms(play(lit(kind), hunt, wait(120_000)))).toEqual(["gallery", "hall"]);
  });
});

describe("readings", () => {
  const bring = (...instruments) => ({ type: "setData", data: { instruments } });
  const readingsAfter = (...actions) => play(scene("spirit", { readings: 20 }), ...actions, wait(3000)).data.readings;

  test("are taken by each living player in the ghost's room, while its light is on", () => {
    expect(readingsAfter(lightGallery)).toBe(3);
    expect(readingsAfter(lightGallery, put("ben", LAIR))).toBe(6);
    expect(readingsAfter(lightGallery, put("ben", LAIR), kill("ben"))).toBe(3);
  });

  test("are not taken in the dark, by flashlight, without power or in another room", () => {
    expect(readingsAfter(put("ada", LAIR), flashlight(true))).toBe(0);
    expect(readingsAfter(lightGallery, { type: "setData", data: { powerOn: false } })).toBe(0);
    expect(readingsAfter(lightGallery, put("ada", HALL), flip("hall"))).toBe(0);
  });

  test("come sooner with the camera, and stop at the number wanted", () => {
    expect(readingsAfter(bring("camera"), lightGallery)).toBe(9);
    expect(readingsAfter(bring("camera"), lightGallery, wait(5000))).toBe(20);
  });

  test("let the meter tell a stalker from the others once they are all in", () => {
    const meterOf = (kind, ...actions) => haunting.viewFor(play(scene(kind), ...actions), "ben").custom.meter;
    expect(kinds.map((kind) => meterOf(kind, bring("meter"), prove))).toEqual(["calm", "restless", "calm"]);
    expect([meterOf("stalker", bring("meter")), meterOf("stalker", bring("camera"), prove)]).toEqual([null, null]);
  });

  test.each(kinds)("are needed to drive off, so naming a %s at the van wins nothing", (kind) => {
    expect(refusalOf(play(scene("stalker"), name(kind)), driveOff)).toBe("noProof");
  });
});

describe("the case", () => {
  const open = play(scene("stalker"), prove);

  test("tells a player whether the room that they are in is the ghost's", () => {
    const state = play(open, put("ada", LAIR), put("ben", HALL));
    expect(["ada", "ben"].map((id) => haunting.viewFor(state, id).custom.room.isCold)).toEqual([true, false]);
    expect(haunting.viewFor(open, "ada").custom.room).toBeNull();
  });

  test.each([
    ["stalker", "solved"],
    ["gloom", "mistaken"],
  ])("of a stalker, with %s last in the journal, is %s when the team drives off", (kind, outcome) => {
    const { state, events } = haunting.run(open, [name("spirit"), name(kind), driveOff]);
    expect([state.data.outcome, state.entities]).toEqual([outcome, []]);
    expect(events.at(-1)).toMatchObject({ name: "caseClosed", data: outcome, audience: "everyone" });
  });

  test("waits for a name, and for all who are alive", () => {
    const apart = play(open, name("stalker"), put("ada", HALL));
    expect(refusalOf(open, driveOff)).toBe("noSuspect");
    expect(refusalOf(apart, driveOff)).toBe("teamIsApart");
    expect(play(apart, kill("ada"), driveOff).data.outcome).toBe("solved");
  });

  test("can be closed during a hunt, which unlocks the door", () => {
    expect(terrainAt(play(open, hunt, name("stalker"), driveOff), FRONT_DOOR)).toBe("closedDoor");
  });

  test("is lost when the last player dies or leaves, and no sooner", () => {
    const alone = play(open, kill("ada"));
    expect(alone.data.outcome).toBe("open");
    expect(play(alone, kill("ben")).data.outcome).toBe("lost");
    expect(play(alone, { type: "removePlayer", playerId: "ben" }).data.outcome).toBe("lost");
  });

  test("stays as it was closed", () => {
    const closed = play(open, name("gloom"), driveOff);
    expect([refusalOf(closed, name("stalker")), refusalOf(closed, driveOff)]).toEqual(["caseIsClosed", "caseIsClosed"]);
    expect(play(closed, kill("ada"), kill("ben"), wait(1000)).data.outcome).toBe("mistaken");
  });
});

describe("a stored game", () => {
  const evening = [...lightGallery, flashlight(true), wait(20_000), ...hunt, wait(500)];

  test.each(kinds)("with a %s, saved in a hunt, has the same future", (fixedKind) => {
    const state = play(haunting.createGame(setupOf({ fixedKind })), evening);
    const loaded = haunting.loadGame(saveGame(state));
    expect(loaded.entities[0].huntPhase).toBe("hunting");
    expect(haunting.step(loaded, wait(60_000))).toEqual(haunting.step(state, wait(60_000)));
  });

  test("replays from its text, and notices an action that was changed", () => {
    const setup = setupOf({ fixedKind: "stalker", readings: 20 });
    const actions = [name("stalker"), ...evening, wait(60_000), driveOff];
    const text = saveReplay(haunting.recordReplay(setup, actions));
    const { ok, state } = haunting.verifyReplay(text);
    expect([ok, state.data.outcome]).toEqual([true, "solved"]);
    expect(hashState(state)).toBe(hashState(play(haunting.createGame(setup), actions)));
    expect(haunting.verifyReplay(text.replace('"kind":"stalker"', '"kind":"gloom"'))).toMatchObject({
      ok: false,
      index: 0,
    });
  });
});

describe("a server", () => {
  const overTheWire = (message) => JSON.parse(JSON.stringify(message));
  const walk = (x, y) => ({ type: "movePlayer", to: { x, y } });
  /** Ada goes into the gallery, and stays there with the light on. Each door takes a move to open. */
  const fromAda = [
    { type: "haunting/setFlashlight", on: true },
    ...[walk(2, 6), walk(2, 4), walk(2, 4), walk(2, 2), walk(2, 2), walk(14, 1)],
    { type: "haunting/setSwitch", roomId: "gallery", on: true },
    { type: "haunting/nameGhost", kind: "spirit" },
  ];

  /** Plays until Ada is dead, and gives all that each client was sent, with the view that it then held. */
  function serve(setup) {
    let state = haunting.createGame(setup);
    const clients = state.players.map(({ id }) => ({
      id,
      log: [{ view: overTheWire(haunting.viewFor(state, id)), events: [] }],
    }));
    for (let frame = 0; frame < 2000 && state.players[0].alive; frame++) {
      const received = fromAda
        .slice(frame, frame + 1)
        .map((action) => haunting.parsePlayerAction(overTheWire(action), "ada"));
      const step = haunting.run(state, [...received, wait(500)], { onRefusal: "skip" });
      expect(step.refusals).toEqual([]);
      for (const { id, log } of clients) {
        const [held, next] = [haunting.viewFor(state, id), haunting.viewFor(step.state, id)];
        const message = overTheWire({ diff: diffView(held, next), events: eventsFor(state, step, id) });
        const view = patchView(log.at(-1).view, message.diff);
        expect(JSON.stringify(view)).toBe(JSON.stringify(next));
        log.push({ ...message, view });
      }
      state = step.state;
    }
    return { ada: clients[0].log, ben: clients[1].log };
  }

  // Ada crosses a room in each frame.
  const restless = { sanity: { start: 50 }, pace: { walkMetersPerSecond: 30 } };

  test("sends the same for every kind, as long as they behave alike", () => {
    const plain = { speedGainPerSecond: 0, snuffChance: 0, cutsPower: false };
    const ghosts = { stalker: plain, gloom: plain };
    const config = { ...restless, entities: { gloom: { needsDarkness: false } } };
    const [first, ...others] = kinds.map((fixedKind) => JSON.stringify(serve(setupOf({ fixedKind, ghosts }, config))));
    expect(first).toMatch(/huntStarted.*playerDied/);
    expect(others.map((log) => log === first)).toEqual([true, true]);
  });

  test("sends no seed, knob or kind, and the ghost's place only to one who sees it hunt", () => {
    const { ada, ben } = serve(setupOf({ fixedKind: "stalker" }, restless));
    const sent = JSON.stringify([ada, ben]).replaceAll(JSON.stringify(kinds), "");
    expect(sent).not.toMatch(/kept on the server|stalker|speedFactor|fixedKind|random/);

    const showsGhost = ({ view, events }) =>
      view.entities.length > 0 || events.some((event) => event.entityId && event.position);
    const sightings = ada.filter(showsGhost);
    expect(sightings.length).toBeGreaterThan(0);
    expect(sightings.every(({ view }) => view.hunts[0]?.huntPhase === "hunting")).toBe(true);
    expect(ben.filter(showsGhost)).toEqual([]);
    expect(JSON.stringify(ben)).not.toContain("isCold");
    expect(ben.at(-1).view.custom.suspect).toBe("spirit");
  });

  test.each([
    [{ type: "setData", data: { outcome: "solved" } }, /type: got "setData"/],
    [{ type: "setRoomLight", roomId: "hall", on: true }, /type: got "setRoomLight"/],
    [{ type: "haunting/setFlashlight", on: true, playerId: "ben" }, /the sender is "ada"/],
    [{ type: "haunting/nameGhost", kind: "banshee" }, /kind: got "banshee"/],
  ])("does not take %j from a client", (action, message) => {
    expect(() => haunting.parsePlayerAction(action, "ada")).toThrow(message);
  });
});
