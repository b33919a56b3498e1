// Torchbearers for a rot.js game. The game keeps its dungeon generator, scheduler, paths, dice and floors.
// Wardlight decides who lights a torch, who sees whom, how fuel burns and what is dropped.
import assert from "node:assert/strict";
import * as ROT from "rot-js";
import {
  type Action,
  createGame,
  createMap,
  type GameEvent,
  type GameState,
  lightAt,
  type PlayerInput,
  type Position,
  step,
  terrainAt,
} from "wardlight";

const [WIDTH, HEIGHT] = [40, 20];
ROT.RNG.setSeed(4);

/** One state for each floor. */
function digFloor(depth: number, hero: PlayerInput): GameState {
  const walls: boolean[] = [];
  const digger = new ROT.Map.Digger(WIDTH, HEIGHT).create((x, y, wall) => {
    walls[y * WIDTH + x] = wall === 1;
  });
  const map = createMap(WIDTH, HEIGHT, (x, y) => (walls[y * WIDTH + x] ? "wall" : "floor"));
  const [x, y] = digger.getRooms()[0].getCenter();
  // With no turn clock, nothing happens until the game's own scheduler says so.
  const config = { world: { turnMs: null } };
  return createGame({ seed: depth, map, depth, config, players: [{ ...hero, position: { x, y } }] });
}

let state = digFloor(4, { id: "hero" });

function tell(action: Action): readonly GameEvent[] {
  const result = step(state, action);
  assert.equal(result.refusal, undefined);
  state = result.state;
  return result.events;
}

/** The tiles from `from` to the hero, both included. */
function wayToHero(from: Position): Position[] {
  const hero = state.players[0].position;
  const tiles: Position[] = [];
  const isOpen = (x: number, y: number): boolean => terrainAt(state, { x, y }) === "floor";
  // Four directions, since rot.js cuts corners with eight and Wardlight refuses that.
  new ROT.Path.AStar(hero.x, hero.y, isOpen, { topology: 4 }).compute(from.x, from.y, (x, y) => tiles.push({ x, y }));
  return tiles;
}

const everyTile = Array.from({ length: WIDTH * HEIGHT }, (_, i) => ({ x: i % WIDTH, y: Math.floor(i / WIDTH) }));
const lair = everyTile.find((tile) => terrainAt(state, tile) === "floor" && wayToHero(tile).length === 11);
assert.ok(lair);
tell({
  type: "spawnMonster",
  id: "goblin",
  kind: "goblin",
  position: lair,
  control: "host",
  alerted: true,
  pocketConsumable: { type: "torch", fuel: 100 },
});

let goblinHp = 9;
let fuelTicksWhileLit = 0;
const stepsApart = (): number => wayToHero(state.monsters[0].position).length - 1;

const goblin = {
  getSpeed: (): number => 100,
  act(): void {
    // Under host control its turn is only its senses and its torch. Lighting takes the whole turn.
    if (tell({ type: "monsterTurn", monsterId: "goblin" }).some(({ type }) => type === "torchLit")) {
      console.log(`The goblin lights its torch, ${stepsApart()} steps away.`);
    } else if (stepsApart() > 1) {
      tell({ type: "moveMonster", monsterId: "goblin", to: wayToHero(state.monsters[0].position)[1] });
    }
  },
};

const hero = {
  getSpeed: (): number => 150,
  act(): void {
    if (state.groundItems.length > 0) {
      tell({ type: "pickUpItem" });
      console.log("The hero picks up the torch, still burning.");
    } else if (stepsApart() === 1) {
      const roll = ROT.RNG.getUniformInt(1, 6);
      goblinHp -= roll;
      console.log(`The hero hits for ${roll}, at brightness ${lightAt(state, state.players[0].position)}.`);
      if (goblinHp > 0) return;
      // Wardlight hears only of the death, and drops the pocket.
      tell({ type: "damageMonster", monsterId: "goblin", amount: state.monsters[0].hp });
      scheduler.remove(goblin);
      console.log("The goblin dies.");
    }
  },
};

const fire = {
  getSpeed: (): number => 100,
  act(): void {
    const before = state;
    tell({ type: "tickTorches" });
    if (state !== before) fuelTicksWhileLit++;
  },
};

const scheduler = new ROT.Scheduler.Speed<typeof hero>();
for (const actor of [hero, goblin, fire]) scheduler.add(actor, true);
for (let turn = 0; turn < 200 && state.players[0].inventory.length === 0; turn++) scheduler.next().act();

// The hero's whole record goes down the stairs.
state = digFloor(5, state.players[0]);
const [torch] = state.players[0].inventory;
assert.ok(torch?.type === "torch" && torch.lit);
assert.ok(fuelTicksWhileLit > 0);
assert.equal(torch.fuel, 100 - fuelTicksWhileLit);
assert.equal(lightAt(state, state.players[0].position), 255);
console.log(`Down on floor ${state.depth}, it lights the way with ${torch.fuel} turns of fuel left.`);
