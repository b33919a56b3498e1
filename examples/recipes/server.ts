// An authoritative server and two clients, over TCP on this machine, with one JSON message a line.
// The state never leaves the server: each client gets its own view and events.
import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import {
  type Action,
  createGame,
  eventsFor,
  type PlayerAction,
  type PlayerEvent,
  type PlayerView,
  parseMap,
  parsePlayerAction,
  run,
  viewFor,
  WardlightError,
} from "wardlight";

type Message = { readonly view: PlayerView; readonly events: readonly PlayerEvent[] } | { readonly error: string };

const TICK_MS = 50;
const LONGEST_STEP_TILES = 1.5;

// The server.

const map = parseMap(`
  ###############
  #@.....#.....@#
  ###############
`);
let state = run(createGame({ seed: "kept on the server", map }), [
  { type: "spawnMonster", kind: "shopkeeper", position: { x: 4, y: 1 }, pocketConsumable: null },
  { type: "addItem", item: { type: "torch" }, to: { playerId: "player-1" } },
]).state;
const sockets = new Map<string, Socket>();
/** At most one action for each player and tick. Actions take no time, so the pace is the server's to set. */
const wishes = new Map<string, PlayerAction>();

const send = (socket: Socket, message: Message): boolean => socket.write(`${JSON.stringify(message)}\n`);

/** Returns what is wrong with the line, if anything. */
function receive(playerId: string, line: string): string | undefined {
  try {
    const action = parsePlayerAction(JSON.parse(line), playerId);
    const { x, y, z = 0 } = viewFor(state, playerId).self.position;
    if (action.type === "movePlayer") {
      const { to } = action;
      if (Math.hypot(to.x - x, to.y - y, (to.z ?? 0) - z) > LONGEST_STEP_TILES) return "That is too far for one step.";
    }
    wishes.set(playerId, action);
    return undefined;
  } catch (error) {
    if (error instanceof WardlightError || error instanceof SyntaxError) return error.message;
    throw error;
  }
}

const server = createServer((socket) => {
  // A real server would learn the player from a login, and limit the length of a line.
  const player = state.players.find(({ id }) => !sockets.has(id));
  socket.on("error", () => socket.destroy());
  if (player === undefined) return void socket.end();
  sockets.set(player.id, socket);
  socket.on("close", () => sockets.delete(player.id));
  createInterface(socket)
    .on("error", () => socket.destroy())
    .on("line", (line) => {
      const error = receive(player.id, line);
      if (error) send(socket, { error });
    });
});

const clock = setInterval(() => {
  const actions: Action[] = [...wishes.values(), { type: "advance", ms: TICK_MS }];
  wishes.clear();
  const before = state;
  const step = run(before, actions, { onRefusal: "skip" });
  state = step.state;
  for (const [id, socket] of sockets) send(socket, { view: viewFor(state, id), events: eventsFor(before, step, id) });
}, TICK_MS);

await once(server.listen(0, "127.0.0.1"), "listening");

// The clients.

interface Client {
  readonly socket: Socket;
  /** Every line received so far. */
  readonly heard: string[];
  say(action: object): void;
  until<Found>(find: (message: Message) => Found | false): Promise<Found>;
}

async function join(): Promise<Client> {
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1");
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  const heard: string[] = [];
  const client: Client = {
    socket,
    heard,
    say: (action) => void socket.write(`${JSON.stringify(action)}\n`),
    async until(find) {
      for (let count = 0; count < 100; count++) {
        const { value } = await lines.next();
        heard.push(value);
        const found = find(JSON.parse(value));
        if (found) return found;
      }
      throw new Error("The server never sent the message that this client waits for.");
    },
  };
  await client.until(() => true);
  return client;
}

const ada = await join();
const ben = await join();
assert.doesNotMatch(ada.heard.join(), /shopkeeper/);

ada.say({ type: "lightTorch" });
const lit = await ada.until((message) => "view" in message && message.view.monsters.length > 0 && message.view);
console.log(`Ada lights her torch, and her view now holds a ${lit.monsters[0].kind}.`);

const unlit = await ben.until((message) => "view" in message && message.view.timeMs >= lit.timeMs && message.view);
console.log(`Ben, behind the wall, is sent ${unlit.tiles.length} tiles and ${unlit.monsters.length} monsters.`);

for (const cheat of [
  { type: "updatePlayer", hp: 999 },
  { type: "douseTorch", playerId: "player-1" },
  { type: "movePlayer", to: { x: 8, y: 1 } },
]) {
  ben.say(cheat);
  const error = await ben.until((message) => "error" in message && message.error);
  console.log(`Ben sends ${JSON.stringify(cheat)}\n  ${error}`);
}

ben.say({ type: "movePlayer", to: { x: 12, y: 1 } });
await ben.until((message) => "events" in message && message.events.some(({ type }) => type === "playerMoved"));
console.log("Ben takes one honest step.");

clearInterval(clock);
for (const { socket } of [ada, ben]) socket.destroy();
server.close();

assert.doesNotMatch(ben.heard.join(), /shopkeeper|torchLit/);
assert.doesNotMatch([...ada.heard, ...ben.heard].join(), /kept on the server/);
assert.deepEqual([state.players[1].hp, state.players[1].position], [20, { x: 12, y: 1 }]);
