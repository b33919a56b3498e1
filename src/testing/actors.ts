import * as fc from "fast-check";
import { tileKey, tileOf } from "../grid/position.js";
import type { Action, ActorId, GameEvent, GameState, Position } from "../index.js";
import { diceFrom, someCone, someData, someGuardFields, somePocketItem } from "./dice.js";
import { groundOf } from "./map.js";
import { oneIn } from "./options.js";
import type { RulesetOrStock } from "./ruleset.js";

/**
 * The random choices for one actor, made before the map and the config are known. `place` and `kind` are indexes, which
 * are taken modulo the number of tiles and kinds that turn out to exist.
 */
export interface ActorSpec {
  readonly place: number;
  readonly kind: number;
  readonly isHostControlled: boolean;
  /**
   * Whether the actor starts close to the action: a monster is alerted, an entity is in its warning, and a player is
   * low on sanity.
   */
  readonly isActive: boolean;
  /** Whether a monster may get a facing and a patrol. */
  readonly isGuard: boolean;
  readonly hasData: boolean;
  readonly diceSeed: number;
}

const diceSeed = fc.noBias(fc.noShrink(fc.nat()));

export const arbitraryActorSpec: fc.Arbitrary<ActorSpec> = fc.record({
  place: fc.noBias(fc.nat(0xffffff)),
  kind: fc.noBias(fc.nat(0xffff)),
  isHostControlled: oneIn(3),
  isActive: oneIn(3),
  isGuard: oneIn(2),
  hasData: oneIn(2),
  diceSeed,
});

/** The random choices for a held light. `holder` is an index, which is taken modulo the number of actors. */
interface LightSpec {
  readonly holder: number;
  readonly hasData: boolean;
  readonly diceSeed: number;
}

export const arbitraryLightSpec: fc.Arbitrary<LightSpec> = fc.record({
  holder: fc.noBias(fc.nat(0xffffff)),
  hasData: oneIn(2),
  diceSeed,
});

/** The element at this index, wrapping round at the end of the list. */
export function elementAt<Choice>(choices: readonly Choice[], index: number): Choice {
  return choices[index % choices.length];
}

/**
 * Adds monsters, entities and held lights to a game that has started. A ruleset may already have used tiles and ids,
 * and may react to a spawn with more spawns, so free tiles are read from the state and new ids from the events.
 */
export class Spawner {
  readonly actions: Action[] = [];
  readonly events: GameEvent[] = [];

  constructor(
    private readonly rules: RulesetOrStock,
    public state: GameState,
  ) {}

  addMonsters(actors: readonly ActorSpec[], kinds: readonly string[] = Object.keys(this.state.config.monsters)): void {
    const { state } = this;
    if (state.map === null) return;
    const ground = groundOf(state);
    const free = freeTilesOf(state);
    this.play(
      actors
        .slice(0, free.length)
        .map(({ place, kind: choice, isHostControlled, isActive, isGuard, hasData, diceSeed }) => {
          const dice = diceFrom(diceSeed);
          const kind = elementAt(kinds, choice);
          const guardFields = someGuardFields(dice, () => dice.pick(ground));
          return {
            type: "spawnMonster",
            kind,
            position: free.splice(place % free.length, 1)[0],
            ...(isHostControlled && { control: "host" }),
            ...(isActive && { alerted: true }),
            ...(dice.chance(0.6) && { pocketConsumable: somePocketItem(state, kind, dice) }),
            ...(isGuard && dice.some(guardFields, 0.7)),
            ...(hasData && { data: someData(dice) }),
          };
        }),
    );
  }

  addEntities(actors: readonly ActorSpec[], kinds: readonly string[] = Object.keys(this.state.config.entities)): void {
    const ground = groundOf(this.state);
    for (const { place, kind, isHostControlled, isActive, hasData, diceSeed } of actors) {
      const spawned = this.play([
        {
          type: "spawnEntity",
          kind: elementAt(kinds, kind),
          position: elementAt(ground, place),
          ...((isHostControlled || this.state.map === null) && { control: "host" }),
          ...(hasData && { data: someData(diceFrom(diceSeed)) }),
        },
      ]).find((event) => event.type === "entitySpawned");
      if (spawned && isActive && this.state.phase === "investigation")
        this.play([{ type: "attemptHunt", entityId: spawned.entityId }]);
    }
  }

  addLights(lights: readonly LightSpec[]): void {
    const { players, monsters, entities } = this.state;
    const holders: ActorId[] = [
      ...players.map(({ id }) => ({ playerId: id })),
      ...monsters.map(({ id }) => ({ monsterId: id })),
      ...entities.map(({ id }) => ({ entityId: id })),
    ];
    if (holders.length === 0) return;
    this.play(
      lights.map(({ holder, hasData, diceSeed }, index) => {
        const dice = diceFrom(diceSeed);
        return {
          type: "setLight",
          id: `held-${index + 1}`,
          holder: elementAt(holders, holder),
          radius: dice.between(2, 12),
          intensity: 255,
          ...someCone(dice),
          ...(hasData && { data: someData(dice) }),
        };
      }),
    );
  }

  private play(actions: readonly Action[]): readonly GameEvent[] {
    const { state, events } = this.rules.run(this.state, actions, { onRefusal: "skip" });
    this.state = state;
    for (const action of actions) this.actions.push(action);
    for (const event of events) this.events.push(event);
    return events;
  }
}

function freeTilesOf(state: GameState): Position[] {
  const taken = new Set([...state.players, ...state.monsters].map(({ position }) => tileKey(tileOf(position))));
  return groundOf(state).filter((tile) => !taken.has(tileKey(tile)));
}
