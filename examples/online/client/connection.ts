// Joins a room, keeps a replica up to date, and gets the same player back after a lost connection or a reload.
import { Client, type Room } from "colyseus.js";
import type { FloorMemory } from "wardlight";
import { RECONNECT_SECONDS, ROOM, type Update } from "../protocol.js";
import { Replica } from "./replica.js";

/** What it takes to come back as the same player, with the same map. It is plain JSON. */
export interface Ticket {
  readonly token: string;
  readonly memory: FloorMemory;
}

export type Status = "online" | "reconnecting" | "offline";

export class Connection {
  /** Each new socket brings a new one. */
  replica!: Replica;
  status: Status = "offline";
  readonly listeners = new Set<(update: Update) => void>();
  #room!: Room;

  private constructor(private readonly client: Client) {}

  /** Without a ticket, or with one that has run out, it joins as a new player. */
  static async open(url: string, ticket?: Ticket): Promise<Connection> {
    const connection = new Connection(new Client(url));
    const resumed = ticket !== undefined && (await connection.#resume(ticket));
    if (!resumed) await connection.#enter(await connection.client.joinOrCreate(ROOM));
    return connection;
  }

  get ticket(): Ticket {
    return { token: this.#room.reconnectionToken, memory: this.replica.memory };
  }

  async leave(): Promise<void> {
    const wasOnline = this.status === "online";
    this.status = "offline";
    if (wasOnline) await this.#room.leave();
  }

  /** Settles with the first update. */
  #enter(room: Room, memory?: FloorMemory): Promise<void> {
    return new Promise((resolve, reject) => {
      let replica: Replica | undefined;
      room.onMessage("update", (update: Update) => {
        if (replica) replica.receive(update);
        else {
          replica = new Replica(update, memory, (action) => room.connection.isOpen && room.send("action", action));
          this.replica = replica;
          this.#room = room;
          this.status = "online";
          resolve();
        }
        for (const listener of this.listeners) listener(update);
      });
      room.onLeave(() => {
        if (replica === undefined) reject(new Error("The server closed the connection."));
        else if (this.status === "online") void this.#reconnect();
      });
    });
  }

  async #resume({ token, memory }: Ticket): Promise<boolean> {
    try {
      await this.#enter(await this.client.reconnect(token), memory);
      return true;
    } catch {
      return false;
    }
  }

  async #reconnect(): Promise<void> {
    this.status = "reconnecting";
    for (let second = 0; second < RECONNECT_SECONDS && this.status === "reconnecting"; second++) {
      if (await this.#resume(this.ticket)) return;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    this.status = "offline";
  }
}
