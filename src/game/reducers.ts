import { type Command, commandOf } from "../actions/command.js";
import * as reducers from "../actions/index.js";

/** Every reducer, by the name that is also its action's type. Later versions may add some. */
export interface Reducers {
  readonly addItem: typeof reducers.addItem;
  readonly addPlayer: typeof reducers.addPlayer;
  readonly advance: typeof reducers.advance;
  readonly announce: typeof reducers.announce;
  readonly applyProtection: typeof reducers.applyProtection;
  readonly attackMonster: typeof reducers.attackMonster;
  readonly attackPlayer: typeof reducers.attackPlayer;
  readonly attemptHunt: typeof reducers.attemptHunt;
  readonly catchPlayer: typeof reducers.catchPlayer;
  readonly closeDoor: typeof reducers.closeDoor;
  readonly damageMonster: typeof reducers.damageMonster;
  readonly damagePlayer: typeof reducers.damagePlayer;
  readonly douseTorch: typeof reducers.douseTorch;
  readonly dropItem: typeof reducers.dropItem;
  readonly emitNoise: typeof reducers.emitNoise;
  readonly endHunt: typeof reducers.endHunt;
  readonly endTurn: typeof reducers.endTurn;
  readonly enterFloor: typeof reducers.enterFloor;
  readonly lightTorch: typeof reducers.lightTorch;
  readonly monsterTurn: typeof reducers.monsterTurn;
  readonly moveEntity: typeof reducers.moveEntity;
  readonly moveMonster: typeof reducers.moveMonster;
  readonly movePlayer: typeof reducers.movePlayer;
  readonly openDoor: typeof reducers.openDoor;
  readonly pickUpItem: typeof reducers.pickUpItem;
  readonly removeEntity: typeof reducers.removeEntity;
  readonly removeItem: typeof reducers.removeItem;
  readonly removeLight: typeof reducers.removeLight;
  readonly removeMonster: typeof reducers.removeMonster;
  readonly removePlayer: typeof reducers.removePlayer;
  readonly selectLoadout: typeof reducers.selectLoadout;
  readonly setConfig: typeof reducers.setConfig;
  readonly setData: typeof reducers.setData;
  readonly setLight: typeof reducers.setLight;
  readonly setRoomLight: typeof reducers.setRoomLight;
  readonly setTile: typeof reducers.setTile;
  readonly spawnEntity: typeof reducers.spawnEntity;
  readonly spawnMonster: typeof reducers.spawnMonster;
  readonly startInvestigation: typeof reducers.startInvestigation;
  readonly tickTorches: typeof reducers.tickTorches;
  readonly updateEntity: typeof reducers.updateEntity;
  readonly updateMonster: typeof reducers.updateMonster;
  readonly updatePlayer: typeof reducers.updatePlayer;
  readonly walkPlayer: typeof reducers.walkPlayer;
}

/** This fails to compile if a reducer is missing from `Reducers`. */
const ALL: Pick<Reducers, keyof typeof reducers> = reducers;

export const COMMANDS: ReadonlyMap<unknown, Command> = new Map(
  Object.entries(ALL).map(([type, reducer]) => [type, commandOf(reducer)]),
);
