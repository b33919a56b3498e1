import { groundDistance, samePosition } from "../grid/position.js";
import type { GameState, Player, Position, RulesetAction } from "../index.js";
import { actionOf, commonMoves, type Move, restOf, routeOf } from "../moves/index.js";
import type { Aim } from "./recipe-parts.js";
import { hasCode, type Play, type PlayOptions, play } from "./ruleset.js";

// Generates the walks that make an action legal: to the right place, and perhaps first to the items that it needs.

/** Tries the action at the end of a walk. It returns no plays if the action is not legal there. */
type Attempt = (state: GameState) => Play[];

const MOST_PLACES = 8;
const MOST_ITEMS = 3;

/** These limits end a walk on a huge map, or in a game whose players are very slow. */
const MOST_STEPS = 128;
const LONGEST_WAIT_MS = 20_000;

/** Walks to a random marker, door, room, item, light or actor. */
export function walkSomewhere(options: PlayOptions, { state, dice, player }: Aim): Play[] {
  const moves = movesOf(state, player.id).filter(leadsSomewhere);
  return moves.length > 0 ? new Walker(options, player.id, state).goTo(dice.pick(moves)).plays : [];
}

/**
 * Walks the player to a place where the attempt is legal, and makes the attempt. It returns no plays if it finds no
 * such place. Without `isUsefulWalk`, any place may be tried, and the player may fetch some items on the way.
 */
export function walkAndTry(
  options: PlayOptions,
  aim: Aim,
  attempt: Attempt,
  isUsefulWalk?: (move: Move) => boolean,
): Play[] {
  const { state, dice, size, player } = aim;
  const walker = (from: GameState, isScout: boolean): Walker => new Walker(options, player.id, from, isScout);
  // A scout tries the places first, by teleport, because that takes one step where a walk takes many.
  const scout = walker(state, true);
  const fetched: Move[] = [];
  const wanted = options.types.includes("pickUpItem") && !isUsefulWalk ? Math.ceil((MOST_ITEMS * size) / 100) : 0;
  for (let count = 0; count < wanted; count++) {
    const moves = movesOf(scout.state, player.id).filter(({ verb }) => verb === "pickUp");
    // An action often needs several items of one name, as a shrine that takes three relics does.
    const move = fetched.length > 0 && dice.chance(0.5) ? fetched[0] : dice.several(moves, 1).at(0);
    if (move && scout.fetch(move)) fetched.push(move);
  }
  const places = dice.several(movesOf(state, player.id).filter(isUsefulWalk ?? leadsSomewhere), MOST_PLACES);
  // The fetched items may be all that was missing, so the attempt is first made without a further walk.
  for (const place of [...(fetched.length > 0 ? [undefined] : []), ...places]) {
    const worksFrom = (from: GameState): boolean => walker(from, true).goTo(place).endWith(attempt).length > 0;
    if (!worksFrom(scout.state)) continue;
    const real = walker(state, false);
    const needed = fetched.length === 0 || worksFrom(state) ? [] : fetched;
    for (const move of needed) real.fetch(move);
    const plays = real.goTo(place).endWith(attempt, needed.length);
    if (plays.length > 0) return plays;
  }
  return [];
}

function leadsSomewhere({ verb }: Move): boolean {
  return verb === "go" || verb === "strike";
}

function movesOf(state: GameState, playerId: string): Move[] {
  if (!state.players.some(({ id, alive }) => id === playerId && alive)) return [];
  // A ruleset's own actions often work on a light.
  const lights = state.ruleset ? state.lights.filter(({ holder }) => !holder) : [];
  return [
    ...commonMoves(state, playerId),
    ...lights.map(({ id, position }): Move => ({ verb: "go", place: id, to: position })),
  ];
}

/** Plays one player's moves and collects the plays. It stops if the player dies or leaves, or the ruleset fails. */
class Walker {
  readonly plays: Play[] = [];

  constructor(
    private readonly options: PlayOptions,
    private readonly playerId: string,
    public state: GameState,
    private readonly isScout = false,
  ) {}

  goTo(move: Move | undefined): this {
    let route = move && this.routeOf(move);
    if (route === undefined || route.length === 1) return this;
    const { playerId } = this;
    // A ruleset may forbid a teleport, and then the scout has to walk too.
    if (this.isScout && !this.send({ type: "movePlayer", playerId, to: route[route.length - 1], teleport: true }))
      return this;
    while (route !== undefined && route.length > 1 && this.plays.length < MOST_STEPS) {
      const [from, next]: Position[] = route;
      const to = this.strideOf(route);
      // A ruleset may also allow only one tile at a time, so a refused stride is tried again as a single step.
      const isAccepted: boolean = this.step(from, to) || (to !== next && this.step(from, next));
      const position: Position | undefined = isAccepted ? this.player?.position : undefined;
      const hasOpened = this.plays.at(-1)?.result?.events.some(({ type }) => type === "doorOpened");
      route = position && (hasOpened || !samePosition(position, from)) ? restOf(route, position) : undefined;
    }
    return this;
  }

  fetch(move: Move): boolean {
    const action = this.goTo(move).player && actionOf(this.state, this.playerId, move, () => []);
    return action !== undefined && this.send(action) === undefined;
  }

  /** Makes the attempt `times` times, to use up fetched items. Returns all the plays, or none if it never works. */
  endWith(attempt: Attempt, times = 1): Play[] {
    const walked = this.plays.length;
    for (let made = 0; made < Math.max(1, times) && !this.hasFailed; made++)
      for (const each of attempt(this.state)) this.add(each);
    return this.plays.length > walked || this.hasFailed ? this.plays : [];
  }

  private get hasFailed(): boolean {
    return this.plays.at(-1)?.failure !== undefined;
  }

  private get player(): Player | undefined {
    if (this.hasFailed) return undefined;
    return this.state.players.find(({ id, alive }) => id === this.playerId && alive);
  }

  private routeOf(move: Move): Position[] | undefined {
    try {
      return this.player && routeOf(this.state, this.playerId, move);
    } catch (error) {
      // Without a map, a place may be further away than the longest path that `findPath` allows.
      if (hasCode(error, "limitExceeded")) return undefined;
      throw error;
    }
  }

  /** The furthest point that one move can reach: the route runs straight to it, and a client's pace allows it. */
  private strideOf([from, next, ...further]: readonly Position[]): Position {
    const { pace } = this.state.config;
    const isPaced = this.isClient && pace.enabled;
    let end = next;
    for (const to of further) {
      const isStraight = (to.x - from.x) * (next.y - from.y) === (to.y - from.y) * (next.x - from.x);
      if (!isStraight || (isPaced && this.msBetween(from, to) > pace.burstMs)) break;
      end = to;
    }
    return end;
  }

  /** Sends one `movePlayer`, after a wait if the player's pace requires one. Returns whether it was accepted. */
  private step(from: Position, { x, y }: Position): boolean {
    const move = { type: "movePlayer", playerId: this.playerId, to: { x, y } } as const;
    const code = this.send(move);
    const ms = this.msBetween(from, move.to);
    if (code !== "tooFast" || !this.options.types.includes("advance") || !(ms <= LONGEST_WAIT_MS)) return !code;
    return !this.send({ type: "advance", ms }) && !this.send(move);
  }

  private msBetween(from: Position, to: Position): number {
    const { pace, world } = this.state.config;
    const metersPerSecond = this.player?.sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond;
    return Math.ceil((1000 * groundDistance(from, to) * world.metersPerTile) / metersPerSecond);
  }

  private get isClient(): boolean {
    return this.options.actors === "players" && !this.isScout;
  }

  /** Plays the action. If it is refused, this returns the refusal's code and does not record the play. */
  private send(action: RulesetAction): string | undefined {
    if (this.player === undefined) return "playerDead";
    const { rules } = this.options;
    const isFromClient = this.isClient && action.type !== "advance";
    const played = play(rules, this.state, isFromClient ? rules.parsePlayerAction(action, this.playerId) : action);
    if (played.result?.refusal) return played.result.refusal.code;
    this.add(played);
    return undefined;
  }

  private add(played: Play): void {
    this.plays.push(played);
    this.state = played.result?.state ?? this.state;
  }
}
