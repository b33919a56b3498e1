// The page and the rooms, on one port of this machine.
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { ROOM } from "../protocol.js";
import { AbbeyRoom, type RoomOptions } from "./room.js";

const HOST = "127.0.0.1";
const MAX_MESSAGE_BYTES = 1024;

export interface ServeOptions extends RoomOptions {
  /** With 0, any that is free. */
  readonly port: number;
  readonly page: RequestListener;
}

export async function serve({ port, page, newGame }: ServeOptions): Promise<{ url: string; close(): Promise<void> }> {
  const http = createServer(page);
  const transport = new WebSocketTransport({ server: http, maxPayload: MAX_MESSAGE_BYTES });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define(ROOM, AbbeyRoom, { newGame });
  http.prependListener("request", dropIfLong);
  await server.listen(port, HOST);
  return {
    url: `http://${HOST}:${(http.address() as AddressInfo).port}`,
    close: () => server.gracefullyShutdown(false),
  };
}

/** Colyseus reads a request to join into memory, however long it is. */
function dropIfLong(request: IncomingMessage): void {
  let bytes = 0;
  request.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MAX_MESSAGE_BYTES) request.destroy();
  });
}
