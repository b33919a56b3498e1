// An authoritative server and two clients, over TCP on this machine, with one JSON message a line.
// The state never leaves the server: each client gets its own view once, and then what has changed in it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import {
  createGame,
  diffView,
  eventsFor,
  type PlayerAction,
  type PlayerEvent,
  type PlayerView,
  parseMap,
  parsePlayerAction,
  patchView,
  type RefusalCode,
  run,
  type ViewDiff,
  viewFor,
  WardlightError,
} from "wardlight";

type Message =
  | { readonly view: PlayerView }
  | { readonly diff: ViewDiff; readonly events: readonly PlayerEvent[] }
  | { readonly refused: PlayerAction; readonly code: RefusalCode }
  | { readonly error: string };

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
/** By player: their connection, and the view that they hold. */
const clients = new Map<string, { readonly socket: Socket; view: PlayerView }>();
/** At most one action for each player and tick. Actions take no time, so the pace is the server's to set. */
const queued = new Map<string, PlayerAction>();

const send = (socket: Socket, message: Message): boolean => socket.write(`${JSON.stringify(message)}\n`);

/** Returns what is wrong with the line, if anything. */
function receive(playerId: string, line: string): string | undefined {
  try {
    const action = parsePlayerAction(JSON.parse(line), playerId);
    const { x, y, z = 0 } = viewFor(state, playerId, { tiles: false }).self.position;
    if (action.type === "movePlayer") {
      const { to } = action;
      if (Math.hypot(to.x - x, to.y - y, (to.z ?? 0) - z) > LONGEST_STEP_TILES) return "That is too far for one step.";
    }
    queued.set(playerId, action);
    return undefined;
  } catch (error) {
    if (error instanceof WardlightError || error instanceof SyntaxError) return error.message;
    throw error;
  }
}

const server = createServer((socket) => {
  // A real server would learn the player from a login, and limit the length of a line.
  const player = state.players.find(({ id }) => !clients.has(id));
  socket.on("error", () => socket.destroy());
  if (player === undefined) return void socket.end();
  const view = viewFor(state, player.id);
  clients.set(player.id, { socket, view });
  send(socket, { view });
  socket.on("close", () => clients.delete(player.id));
  createInterface(socket)
    .on("error", () => socket.destroy())
    .on("line", (line) => {
      const error = receive(player.id, line);
      if (error) send(socket, { error });
    });
});

const clock = setInterval(() => {
  const moves = [...queued.values()];
  queued.clear();
  const before = state;
  const step = run(before, [...moves, { type: "advance", ms: TICK_MS }], { onRefusal: "skip" });
  state = step.state;
  for (const [id, client] of clients) {
    for (const { index, code, source } of step.refusals ?? []) {
      // Under a ruleset, its own skipped actions are listed too.
      if (source !== undefined) continue;
      // The code alone, since a message may name what the player has not seen.
      if (moves[index].playerId === id) send(client.socket, { refused: moves[index], code });
    }
    const view = viewFor(state, id);
    send(client.socket, { diff: diffView(client.view, view), events: eventsFor(before, step, id) });
    client.view = view;
  }
}, TICK_MS);

await once(server.listen(0, "127.0.0.1"), "listening");

// The clients.

interface Client {
  readonly socket: Socket;
  /** Every line received so far. */
  readonly heard: string[];
  say(action: object): void;
  /** Reads messages, and keeps its view up to date, until `find` finds something. */
  until<Found>(find: (message: Message, view: PlayerView) => Found | false): Promise<Found>;
}

async function join(): Promise<Client> {
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1");
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  const heard: string[] = [(await lines.next()).value];
  let { view }: { view: PlayerView } = JSON.parse(heard[0]);
  return {
    socket,
    heard,
    say: (action) => void socket.write(`${JSON.stringify(action)}\n`),
    async until(find) {
      for (let count = 0; count < 100; count++) {
        const { value } = await lines.next();
        heard.push(value);
        const message: Message = JSON.parse(value);
        if ("diff" in message) view = patchView(view, message.diff);
        const found = find(message, view);
        if (found) return found;
      }
      throw new Error("The server never sent the message that this client waits for.");
    },
  };
}

const ada = await join();
const ben = await join();
assert.doesNotMatch(ada.heard.join(), /shopkeeper/);

ada.say({ type: "lightTorch" });
const lit = await ada.until((_, view) => view.monsters.length > 0 && view);
console.log(`Ada lights her torch, and her view now holds a ${lit.monsters[0].kind}.`);

const unlit = await ben.until((_, view) => view.timeMs >= lit.timeMs && view);
console.log(`Ben, behind the wall, sees ${unlit.tiles.length} tiles and ${unlit.monsters.length} monsters.`);

for (const cheat of [
  { type: "updatePlayer", hp: 999 },
  { type: "douseTorch", playerId: "player-1" },
  { type: "movePlayer", to: { x: 8, y: 1 } },
]) {
  ben.say(cheat);
  const error = await ben.until((message) => "error" in message && message.error);
  console.log(`Ben sends ${JSON.stringify(cheat)}\n  ${error}`);
}

ben.say({ type: "movePlayer", to: { x: 13, y: 0 } });
const bump = await ben.until((message) => "refused" in message && message);
console.log(`Ben walks into the wall, and is told that ${JSON.stringify(bump.refused)} was ${bump.code}.`);

ben.say({ type: "movePlayer", to: { x: 12, y: 1 } });
const moved = await ben.until((_, view) => view.self.position.x === 12 && view);
console.log(`Ben takes one honest step. His view is ${JSON.stringify(moved).length} bytes.`);
await ben.until((message) => "diff" in message);
console.log(`A quiet tick costs him ${ben.heard.at(-1)?.length}.`);

clearInterval(clock);
for (const { socket } of [ada, ben]) socket.destroy();
server.close();

assert.doesNotMatch(ben.heard.join(), /shopkeeper|torchLit/);
assert.doesNotMatch(ada.heard.join(), /refused/);
assert.deepEqual(moved.tiles, viewFor(state, "player-2").tiles);
assert.doesNotMatch([...ada.heard, ...ben.heard].join(), /kept on the server/);
assert.deepEqual([state.players[1].hp, state.players[1].position], [20, { x: 12, y: 1 }]);
