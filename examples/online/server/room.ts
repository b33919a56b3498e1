// The Colyseus room: who is connected as which player, and the clock.
import { type Client, ClientState, Room } from "@colyseus/core";
import type { WebSocketClient } from "@colyseus/ws-transport";
import { EXPELLED, RECONNECT_SECONDS, type Update } from "../protocol.js";
import { Match, Seat } from "./match.js";
import type { AbbeyState } from "./rules.js";

const NAMES = ["Ada", "Bram", "Cleo", "Dov"];
const TICK_MS = 50;
const MAX_UNSENT_BYTES = 1_000_000;

export interface RoomOptions {
  readonly newGame: () => AbbeyState;
}

export class AbbeyRoom extends Room {
  override maxClients = NAMES.length;
  #match!: Match;
  /** By session. The seat of a lost connection stays until the time to reconnect is over. */
  readonly #seats = new Map<string, Seat>();

  override onCreate({ newGame }: RoomOptions): void {
    this.#match = new Match(newGame());
    this.onMessage("*", (client, _type, message) => this.#receive(client, message));
    this.setSimulationInterval((ms) => this.#tick(ms), TICK_MS);
  }

  override onJoin(client: Client): void {
    const taken = [...this.#seats.values()].map(({ playerId }) => playerId);
    const [playerId] = NAMES.filter((name) => !taken.includes(name));
    this.#match.add(playerId);
    this.#seat(client, playerId);
  }

  override async onLeave(client: Client, consented: boolean): Promise<void> {
    const seat = this.#seats.get(client.sessionId);
    if (seat === undefined || consented) return this.#unseat(client);
    try {
      this.#seat(await this.allowReconnection(client, RECONNECT_SECONDS), seat.playerId);
    } catch {
      this.#unseat(client);
    }
  }

  #seat(client: Client, playerId: string): void {
    this.#seats.set(client.sessionId, new Seat(playerId, (update) => send(client, update)));
  }

  #unseat({ sessionId }: Client): void {
    const seat = this.#seats.get(sessionId);
    if (seat) this.#match.remove(seat.playerId);
    this.#seats.delete(sessionId);
  }

  #receive(client: Client, message: unknown): void {
    try {
      this.#seats.get(client.sessionId)?.receive(message);
    } catch (error) {
      // Our own client never gets here, so there is no reason to spend more time on this one.
      this.#unseat(client);
      client.error(EXPELLED, error instanceof Error ? error.message : undefined);
      client.leave(EXPELLED);
    }
  }

  #tick(ms: number): void {
    // Colyseus would keep every update for a client that never finishes joining.
    const joined = this.clients.filter(({ state }) => state === ClientState.JOINED);
    const seats = joined.flatMap(({ sessionId }) => this.#seats.get(sessionId) ?? []);
    // Colyseus measures ticks by the time of day, which can be set back.
    this.#match.tick(Math.max(ms, 0), seats);
  }
}

/** A client that has stopped reading is cut off. It can reconnect. */
function send(client: Client, update: Update): void {
  const socket = (client as WebSocketClient).ref;
  if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
  else client.send("update", update);
}
