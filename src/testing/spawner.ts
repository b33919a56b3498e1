import type { Action, ActorId, GameEvent, GameState, Position } from "../index.js";
import { type ActorSketch, type LightSketch, wrapped } from "./actor-sketch.js";
import { someData } from "./data.js";
import { diceFrom } from "./dice.js";
import { guardDuty, someBeam } from "./facings.js";
import { groundOf } from "./ground.js";
import { somePocketItem } from "./items.js";
import type { Rules } from "./rules.js";

/**
 * Brings monsters, entities and their lights into a game that has begun. A ruleset may have taken tiles and ids by then, and may
 * answer any spawn with more, so places are read from the state and ids from the events.
 */
export class Spawner {
  readonly actions: Action[] = [];
  readonly events: GameEvent[] = [];

  constructor(
    private readonly rules: Rules,
    public state: GameState,
  ) {}

  addMonsters(
    actors: readonly ActorSketch[],
    kinds: readonly string[] = Object.keys(this.state.config.monsters),
  ): void {
    const { state } = this;
    if (state.map === null) return;
    const ground = groundOf(state);
    const free = freeTilesOf(state);
    this.play(
      actors
        .slice(0, free.length)
        .map(({ place, kind: choice, isHostControlled, isActive, isGuard, hasData, diceSeed }) => {
          const dice = diceFrom(diceSeed);
          const kind = wrapped(kinds, choice);
          const duty = guardDuty(dice, () => dice.pick(ground));
          return {
            type: "spawnMonster",
            kind,
            position: free.splice(place % free.length, 1)[0],
            ...(isHostControlled && { control: "host" }),
            ...(isActive && { alerted: true }),
            ...(dice.chance(0.6) && { pocketConsumable: somePocketItem(state, kind, dice) }),
            ...(isGuard && dice.some(duty, 0.7)),
            ...(hasData && { data: someData(dice) }),
          };
        }),
    );
  }

  addEntities(
    actors: readonly ActorSketch[],
    kinds: readonly string[] = Object.keys(this.state.config.entities),
  ): void {
    const ground = groundOf(this.state);
    for (const { place, kind, isHostControlled, isActive, hasData, diceSeed } of actors) {
      const spawned = this.play([
        {
          type: "spawnEntity",
          kind: wrapped(kinds, kind),
          position: wrapped(ground, place),
          ...((isHostControlled || this.state.map === null) && { control: "host" }),
          ...(hasData && { data: someData(diceFrom(diceSeed)) }),
        },
      ]).find((event) => event.type === "entitySpawned");
      if (spawned && isActive && this.state.phase === "investigation")
        this.play([{ type: "attemptHunt", entityId: spawned.entityId }]);
    }
  }

  addLights(lights: readonly LightSketch[]): void {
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
          holder: wrapped(holders, holder),
          radius: dice.between(2, 12),
          intensity: 255,
          ...someBeam(dice),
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
  const keyOf = ({ x, y }: Position): string => `${Math.round(x)},${Math.round(y)}`;
  const taken = new Set([...state.players, ...state.monsters].map(({ position }) => keyOf(position)));
  return groundOf(state).filter((tile) => !taken.has(keyOf(tile)));
}
