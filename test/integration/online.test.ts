import { once } from "node:events";
import { Client } from "colyseus.js";
import { afterEach, describe, expect, test } from "vitest";
import { patchView, terrainAt } from "wardlight";
import { Connection } from "../../examples/online/client/connection.js";
import { EXPELLED, KNOBS, MAX_UNANSWERED, ROOM } from "../../examples/online/protocol.js";
import { abbeyOnLoopback, arena, SEED, until, walk } from "./online-network.js";

const { walkMetersPerSecond: WALK, sneakMetersPerSecond: SNEAK } = KNOBS.pace;
const EAST = { x: 1, y: 0 };
const HALL = `@${".".repeat(99)}`;

const connections: Connection[] = [];
const site = abbeyOnLoopback();
afterEach(() => Promise.all(connections.splice(0).map((connection) => connection.leave())));

/** The example's own client, on the slow line. */
async function honestClient(ticket?) {
  const connection = await Connection.open(site.slowUrl, ticket);
  connections.push(connection);
  const updates = [];
  connection.listeners.add((update) => updates.push(update));
  return Object.assign(connection, { updates });
}

/** A client that sends whatever it is told to. */
async function rawClient() {
  const room = await new Client(site.url).joinOrCreate(ROOM);
  const client = {
    room,
    socket: room.connection.transport.ws,
    updates: [],
    view: undefined,
    answered: 0,
    error: undefined,
    closeCode: undefined,
    /** Returns the refusals. */
    async send(actions) {
      const [from, answered] = [client.updates.length, client.answered + actions.length];
      for (const action of actions) room.send("action", action);
      await until(() => client.answered === answered || client.closeCode);
      expect(client.error).toBeUndefined();
      return client.updates.slice(from).flatMap(({ refusals }) => refusals);
    },
  };
  room.onMessage("update", (update) => {
    client.updates.push(update);
    client.view = patchView(client.view, update.diff);
    client.answered += update.answered;
  });
  room.onError.clear();
  room.onError((_code, message) => Object.assign(client, { error: message }));
  room.onLeave((closeCode) => Object.assign(client, { closeCode }));
  await until(() => client.view);
  return client;
}

const eventsOf = ({ updates }) => updates.flatMap(({ events }) => events);
const hasLeft = (witness, playerId) =>
  eventsOf(witness).some((event) => event.type === "playerRemoved" && event.playerId === playerId);

describe("an honest player, 100 ms away", () => {
  test("walks 12 tiles, and arrives with no correction", async () => {
    site.game = arena(HALL);
    const ada = await honestClient();
    await walk(ada, EAST, 12, WALK);
    expect(ada.replica.view.self.position.x).toBeCloseTo(12, 9);
    expect(ada.replica.corrections).toBe(0);
  });

  test("slides along a wall and round its corner with no correction", async () => {
    site.game = arena("@.......#\n####....#\n####....#\n#########");
    const ada = await honestClient();
    await walk(ada, { x: 0.8, y: 0.6 }, 12, WALK);
    expect(ada.replica.view.self.position).toEqual({ x: expect.closeTo(7.2, 3), y: expect.closeTo(2.2, 3) });
    expect(ada.replica.corrections).toBe(0);
  });

  test("is corrected when a monster is in the way", async () => {
    site.game = arena(HALL, [{ type: "spawnMonster", kind: "guard", position: { x: 2, y: 0 }, control: "host" }]);
    const ada = await honestClient();
    await walk(ada, EAST, 3, WALK);
    expect(ada.replica.position.x).toBeLessThan(2);
    expect(ada.replica.corrections).toBeGreaterThan(0);
  });

  test("finds the salt where they poured it, between two steps of one tick", async () => {
    site.game = arena(HALL);
    const { replica } = await honestClient();
    replica.act({ type: "walkPlayer", by: EAST });
    replica.act({ type: "applyProtection", itemType: "salt" });
    replica.act({ type: "walkPlayer", by: EAST });
    await until(() => replica.unanswered === 0);
    expect(replica.view.placedItems).toMatchObject([{ type: "salt", position: { x: 1, y: 0 } }]);
    expect(replica.view.self.position.x).toBe(2);
  });

  test("joins in mid-game, is heard behind a door, and shares in the relic", async () => {
    const bell = {
      type: "addItem",
      item: { type: "other", id: "bell", name: "bell" },
      to: { position: { x: 6, y: 0 } },
    };
    site.game = arena("@.+@...", [bell]);
    const ada = await honestClient();
    ada.replica.act({ type: "applyProtection", itemType: "crucifix" });
    await until(() => ada.replica.view.placedItems.length === 1);

    const bram = await honestClient();
    expect(bram.replica.view.placedItems).toEqual(ada.replica.view.placedItems);
    await walk(bram, EAST, 2, WALK);
    bram.replica.act({ type: "pickUpItem" });
    await until(() => ada.replica.view.custom.relicsFound === 1);
    expect(ada.replica.view.players).toEqual([]);
    expect(eventsOf(ada)).toContainEqual(expect.objectContaining({ type: "playerAdded", playerId: "Bram" }));
    expect(ada.updates.flatMap(({ sounds }) => sounds)).toContainEqual(
      expect.objectContaining({ kind: "step", direction: EAST }),
    );
  });

  test("comes back from a lost connection as the same player, with the same map", async () => {
    site.game = arena(HALL);
    const ada = await honestClient();
    await walk(ada, EAST, 10, WALK);
    const old = ada.replica;
    site.cutSlowConnections();
    await until(() => ada.replica !== old);

    expect(ada.replica.view.self).toMatchObject({ id: "Ada", position: old.position });
    expect(ada.replica.view.tiles[0].position.x).toBeGreaterThan(0);
    expect(terrainAt(ada.replica.memory, { x: 0, y: 0 })).toBe("floor");
    await walk(ada, EAST, 1, WALK);
    expect(ada.replica.view.self.position.x).toBeCloseTo(11, 9);
  });

  test("starts afresh with a ticket that has run out", async () => {
    site.game = arena(HALL);
    const ada = await honestClient();
    await walk(ada, EAST, 3, WALK);
    await ada.leave();
    const { replica } = await honestClient(ada.ticket);
    expect(replica.position.x).toBe(0);
    expect(terrainAt(replica.memory, { x: 8, y: 0 })).toBeNull();
  });

  test("leaves the game if they do not come back, and their name is free again", async () => {
    site.game = arena(HALL);
    const gone = await rawClient();
    const bram = await honestClient();
    gone.socket.terminate();
    await until(() => hasLeft(bram, "Ada"));
    expect((await rawClient()).view.self.id).toBe("Ada");
  });
});

describe("a cheat", () => {
  const secondsSince = (start, { view }) => (view.timeMs - start.timeMs) / 1000;

  test.each([
    ["walks", false, WALK],
    ["sneaks", true, SNEAK],
  ])("%s no faster than the pace", async (_, sneaking, speed) => {
    site.game = arena(HALL);
    const cheat = await rawClient();
    const start = cheat.view;
    await cheat.send([{ type: "updatePlayer", sneaking }]);
    while (secondsSince(start, cheat) < 2) {
      const to = { x: cheat.view.self.position.x + 1, y: 0 };
      await cheat.send([{ type: "movePlayer", to }, ...Array(50).fill({ type: "walkPlayer", by: { x: 5, y: 0 } })]);
    }
    // The second that a player starts with.
    expect(cheat.view.self.position.x).toBeLessThanOrEqual(speed * (secondsSince(start, cheat) + 1));
    expect(cheat.view.self.position.x).toBeGreaterThan(speed);
  });

  test("strikes once a turn", async () => {
    const guard = { id: "guard", kind: "guard", position: { x: 1, y: 0 }, hp: 1000, control: "host" };
    site.game = arena(HALL, [{ type: "spawnMonster", ...guard }]);
    const cheat = await rawClient();
    const start = cheat.view;
    while (cheat.view.turn < start.turn + 3)
      await cheat.send(Array(50).fill({ type: "attackMonster", monsterId: "guard" }));
    const blows = eventsOf(cheat).filter(({ type }) => type === "playerAttacked");
    const turns = blows.map(({ atMs }) => Math.floor(atMs / KNOBS.world.turnMs));
    expect(turns.length).toBeGreaterThan(0);
    expect(turns).toEqual([...new Set(turns)]);
  });

  test("neither flies nor passes a wall", async () => {
    site.game = arena("@#..");
    const cheat = await rawClient();
    const refusals = await cheat.send([
      { type: "movePlayer", to: { x: 0, y: 0, z: 2 } },
      { type: "movePlayer", to: { x: 2, y: 0 } },
      { type: "walkPlayer", by: { x: 3, y: 0 } },
    ]);
    expect(refusals.map(({ code }) => code)).toEqual(["outOfReach", "blocked"]);
    expect(cheat.view.self.position).toEqual({ x: expect.closeTo(0.2, 3), y: 0 });
  });

  test("learns nothing by probing, and nobody else hears of its refusals", async () => {
    const lair = { x: 3, y: 0 };
    const probes = [
      { type: "attackMonster", monsterId: "lurker" },
      { type: "pickUpItem", itemId: "hoard" },
      { type: "dropItem", itemId: "hoard" },
      { type: "movePlayer", to: lair },
      { type: "closeDoor", position: { x: 2, y: 0 } },
      { type: "applyProtection", itemType: "salt", position: { x: 2, y: 0 } },
    ];
    const answersIn = async (game) => {
      site.game = game;
      const cheat = await rawClient();
      const bystander = await rawClient();
      const firstUpdates = JSON.stringify(cheat.updates);
      const refusals = await cheat.send(probes);
      await bystander.send([{ type: "douseTorch" }]);
      expect(bystander.updates.flatMap((update) => update.refusals)).toEqual([]);
      expect(firstUpdates).not.toMatch(new RegExp(`lurker|hoard|spirit|${SEED}`));
      await Promise.all([cheat.room.leave(), bystander.room.leave()]);
      return refusals;
    };
    const withSecrets = await answersIn(
      arena("@#'.", [
        { type: "spawnMonster", id: "lurker", kind: "guard", position: lair },
        { type: "spawnEntity", kind: "spirit", position: lair },
        { type: "addItem", item: { type: "torch", id: "hoard" }, to: { position: lair } },
      ]),
    );
    expect(withSecrets).toHaveLength(probes.length);
    expect(await answersIn(arena("@###"))).toEqual(withSecrets);
  });

  const send = (message) => (cheat) => cheat.room.send("action", message);
  test.each([
    ["a host's action", send({ type: "setConfig", config: { pace: { enabled: false } } }), /setConfig/],
    ["a host's key", send({ type: "updatePlayer", hp: 999 }), /hp/],
    ["an action without the pace", send({ type: "walkPlayer", by: EAST, paced: false }), /paced/],
    ["another's action", send({ type: "douseTorch", playerId: "Ada" }), /sender is "Bram"/],
    ["a walk that is no number", send({ type: "walkPlayer", by: { x: Number.NaN, y: 0 } }), /by\.x/],
    ["nothing", send(undefined), /player action/],
    ["raw bytes", (cheat) => cheat.room.sendBytes("action", Uint8Array.of(1, 2, 3)), /player action/],
    [
      "a flood",
      (cheat) =>
        Array(5000)
          .fill({ type: "lightTorch" })
          .map((each) => send(each)(cheat)),
      /await an answer/,
    ],
  ])("that sends %s is told why and put out, while another walks on", async (_, misbehave, reason) => {
    site.game = arena(HALL);
    const ada = await honestClient();
    const cheat = await rawClient();
    const walked = walk(ada, EAST, 2, WALK);
    misbehave(cheat);
    await until(() => cheat.closeCode && hasLeft(ada, "Bram"));
    await walked;
    expect(cheat).toMatchObject({ closeCode: EXPELLED, error: expect.stringMatching(reason) });
    expect(Math.max(...cheat.updates.map(({ answered }) => answered))).toBeLessThanOrEqual(MAX_UNANSWERED);
    expect(ada.replica).toMatchObject({ corrections: 0, position: { x: expect.closeTo(2, 9) } });
    expect(ada.replica.view.self.inventory).toMatchObject([{ lit: true }]);
  });

  test.each([
    ["a megabyte", new Uint8Array(1_000_000)],
    ["a message that is cut short", Uint8Array.of(13, 0xa1, 0x61, 0xdd, 0xff)],
  ])("that sends %s is cut off, while another walks on", async (_, bytes) => {
    site.game = arena(HALL);
    const ada = await honestClient();
    const cheat = await rawClient();
    const walked = walk(ada, EAST, 2, WALK);
    cheat.socket.send(bytes);
    await until(() => cheat.closeCode);
    await walked;
    expect(ada.replica).toMatchObject({ corrections: 0, position: { x: expect.closeTo(2, 9) } });
  });

  test("cannot join with a megabyte, or with a game of its own", async () => {
    site.game = arena(HALL);
    await expect(new Client(site.url).joinOrCreate(ROOM, { name: "x".repeat(1_000_000) })).rejects.toThrow();
    const room = await new Client(site.url).joinOrCreate(ROOM, { newGame: null });
    const update = await new Promise((resolve) => room.onMessage("update", resolve));
    expect(patchView(undefined, update.diff).self.id).toBe("Ada");
  });
});

describe("queues", () => {
  test("a client stops sending while too many actions are unanswered, and so is not put out", async () => {
    site.game = arena(HALL);
    const ada = await honestClient();
    for (let count = 0; count < 1000; count++) ada.replica.act({ type: "walkPlayer", by: { x: 0.01, y: 0 } });
    expect(ada.replica.unanswered).toBe(MAX_UNANSWERED);
    await until(() => ada.replica.unanswered === 0);
    expect(ada.replica.view.self.position.x).toBeCloseTo(MAX_UNANSWERED * 0.01, 9);
    expect([ada.status, ada.replica.corrections]).toEqual(["online", 0]);
  });

  test("a client that stops reading is cut off", async () => {
    // So large a light makes each update long, which soon fills the system's own buffers.
    const config = { players: { sightTiles: 40 }, lighting: { playerTorch: { radius: 64 } } };
    site.game = arena(`@${Array(40).fill(".".repeat(40)).join("\n")}`, [], config);
    const { room, socket } = await rawClient();
    socket.pause();
    let lit = true;
    const timer = setInterval(() => {
      lit = !lit;
      room.send("action", { type: lit ? "lightTorch" : "douseTorch" });
      socket.pong(); // Or it would be cut off for its silence.
    }, 50);
    const [code] = await once(socket, "close").finally(() => clearInterval(timer));
    expect(code).toBe(1006);
  });
});
