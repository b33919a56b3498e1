import type { Action, ActorId, GameEvent, GameState, Position } from "../index.js";
import { type ActorSketch, wrapped } from "./actor-sketch.js";
import { perhapsWithData } from "./data.js";
import { type Dice, diceFrom } from "./dice.js";
import { someBeam, someOrders } from "./extras.js";
import { groundOf } from "./ground.js";
import { somePocketItem } from "./items.js";
import type { Rules } from "./rules.js";

/**
 * Brings monsters and entities into a game that has begun. A ruleset may have taken tiles and ids by then, and may
 * answer any spawn with more, so places are read from the state and ids from the events.
 */
export class Spawner {
  readonly actions: Action[] = [];
  readonly events: GameEvent[] = [];

  constructor(
    private readonly rules: Rules,
    public state: GameState,
    private readonly withData: boolean,
  ) {}

  addMonsters(
    actors: readonly ActorSketch[],
    kinds: readonly string[] = Object.keys(this.state.config.monsters),
  ): void {
    const { state } = this;
    if (state.map === null) return;
    const free = freeTilesOf(state);
    this.play(
      actors.slice(0, free.length).map(({ place, kind: choice, isHostControlled, isActive, diceSeed }) => {
        const dice = diceFrom(diceSeed);
        const kind = wrapped(kinds, choice);
        return {
          type: "spawnMonster",
          kind,
          position: free.splice(place % free.length, 1)[0],
          ...(isHostControlled && { control: "host" }),
          ...(isActive && { alerted: true }),
          ...(dice.chance(0.6) && { pocketConsumable: somePocketItem(state, kind, dice) }),
          ...(this.withData && perhapsWithData(dice, {})),
        };
      }),
    );
  }

  addEntities(
    actors: readonly ActorSketch[],
    kinds: readonly string[] = Object.keys(this.state.config.entities),
  ): void {
    const ground = groundOf(this.state);
    for (const { place, kind, isHostControlled, isActive, diceSeed } of actors) {
      const spawned = this.play([
        {
          type: "spawnEntity",
          kind: wrapped(kinds, kind),
          position: wrapped(ground, place),
          ...((isHostControlled || this.state.map === null) && { control: "host" }),
          ...(this.withData && perhapsWithData(diceFrom(diceSeed), {})),
        },
      ]).find((event) => event.type === "entitySpawned");
      if (spawned && isActive && this.state.phase === "investigation")
        this.play([{ type: "attemptHunt", entityId: spawned.entityId }]);
    }
  }

  /** Orders for the monsters that have arrived, and lights for some actors of every sort. */
  addExtras(dice: Dice): void {
    const ground = groundOf(this.state);
    const monsters = this.events.flatMap((event) =>
      event.type === "monsterSpawned" ? { monsterId: event.monsterId } : [],
    );
    const holders: ActorId[] = [
      ...this.state.players.map(({ id }) => ({ playerId: id })),
      ...monsters,
      ...this.state.entities.map(({ id }) => ({ entityId: id })),
    ].filter(() => dice.chance(0.3));
    this.play([
      ...monsters.map(
        (monster): Action => ({ type: "updateMonster", ...monster, ...someOrders(dice, () => dice.pick(ground)) }),
      ),
      ...holders.map(
        (holder, index): Action => ({
          type: "setLight",
          id: `held-${index + 1}`,
          holder,
          radius: dice.between(2, 12),
          intensity: 255,
          ...perhapsWithData(dice, someBeam(dice)),
        }),
      ),
    ]);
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
