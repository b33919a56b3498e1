import { groundDistance, samePosition } from "../grid/position.js";
import type { GameState, Player, Position, RulesetAction } from "../index.js";
import { actionOf, commonMoves, type Move, restOf, routeOf } from "../moves/index.js";
import type { Aim } from "./aim.js";
import { type Play, type PlayOptions, play } from "./play.js";
import { hasCode } from "./rules.js";

// Walks that lead up to an action: to a place, and perhaps first to what must be carried there.

/** What an errand ends with. Without any plays, the action was not legal there. */
type Attempt = (state: GameState) => Play[];

const MOST_PLACES = 8;
const MOST_ITEMS = 3;

/** These bound a walk on a vast map, and in a game whose players crawl. */
const MOST_STEPS = 128;
const LONGEST_WAIT_MS = 20_000;

/** A walk to some marker, door, room, item, light or actor. */
export function stroll(options: PlayOptions, { state, dice, player }: Aim): Play[] {
  const moves = movesOf(state, player.id).filter(leadsSomewhere);
  return moves.length > 0 ? new Trip(options, player.id, state).goTo(dice.pick(moves)).plays : [];
}

/**
 * The plays that bring a player to where the attempt is legal, and then the attempt. Nothing if no such place is found.
 * Without `leadsThere` it may be any place, and the player may fetch some items on the way.
 */
export function errand(options: PlayOptions, aim: Aim, attempt: Attempt, leadsThere?: (move: Move) => boolean): Play[] {
  const { state, dice, size, player } = aim;
  const trip = (from: GameState, isScout: boolean): Trip => new Trip(options, player.id, from, isScout);
  // A teleport takes one step where a walk takes many, so a scout finds out first what is worth the walk.
  const scout = trip(state, true);
  const fetched: Move[] = [];
  const wanted = options.types.includes("pickUpItem") && !leadsThere ? Math.ceil((MOST_ITEMS * size) / 100) : 0;
  for (let count = 0; count < wanted; count++) {
    const moves = movesOf(scout.state, player.id).filter(({ verb }) => verb === "pickUp");
    // More of the same is the likeliest need, as for a shrine that takes three relics.
    const move = fetched.length > 0 && dice.chance(0.5) ? fetched[0] : dice.several(moves, 1).at(0);
    if (move && scout.fetch(move)) fetched.push(move);
  }
  const places = dice.several(movesOf(state, player.id).filter(leadsThere ?? leadsSomewhere), MOST_PLACES);
  // What has been fetched may be all that was missing, wherever the player stands.
  for (const place of [...(fetched.length > 0 ? [undefined] : []), ...places]) {
    const worksFrom = (from: GameState): boolean => trip(from, true).goTo(place).endWith(attempt).length > 0;
    if (!worksFrom(scout.state)) continue;
    const real = trip(state, false);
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
  // What a ruleset's own actions work on is often a light.
  const lights = state.ruleset ? state.lights.filter(({ holder }) => !holder) : [];
  return [
    ...commonMoves(state, playerId),
    ...lights.map(({ id, position }): Move => ({ verb: "go", place: id, to: position })),
  ];
}

/** One player's way through some moves. It stops for good when they die or leave, or when the ruleset fails. */
class Trip {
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
      // It may also allow only one tile at a time.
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

  /** All the plays, if the attempt succeeds. It is made up to so many times, to use up what was fetched. */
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
      // Without a map, a place may be further off than a path can be long.
      if (hasCode(error, "limitExceeded")) return undefined;
      throw error;
    }
  }

  /** As far as the route runs straight, and a client may go at once. */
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

  /** One move, after the time that it takes if the player's pace asks for that. */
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

  /** Gives the code of a refusal, and then leaves the action out. */
  private send(action: RulesetAction): string | undefined {
    if (this.player === undefined) return "playerDead";
    const { rules } = this.options;
    const isSent = this.isClient && action.type !== "advance";
    const played = play(rules, this.state, isSent ? rules.parsePlayerAction(action, this.playerId) : action);
    if (played.result?.refusal) return played.result.refusal.code;
    this.add(played);
    return undefined;
  }

  private add(played: Play): void {
    this.plays.push(played);
    this.state = played.result?.state ?? this.state;
  }
}
