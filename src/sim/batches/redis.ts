import { isIP } from "node:net";
import type * as BullMq from "bullmq";
import type { Redis } from "ioredis";
import { WardlightError } from "../../index.js";
import { printable } from "../../kernel/text.js";
import { packageRequire } from "../system/installation.js";

/** How long Redis may be away or silent before a question gives up, and a worker makes a new connection. */
export const PATIENCE_MS = 10_000;
/** How long a silent Redis may hold up the end of a question or a worker. */
const SHUTDOWN_WAIT_MS = 2000;
/** ioredis would back off to 5 s, and so miss a server that is back in time. */
const RECONNECT_MS = 250;
/**
 * package.json allows any version of these peers, so that the core installs beside a game's own copies. `socketTimeout`
 * needs ioredis 5.4.0, but that release prints a line of debugging for each reply.
 */
const OLDEST_PEERS = { bullmq: "5.0", ioredis: "5.4.1" };

export interface RedisLink {
  readonly bullmq: typeof BullMq;
  readonly connection: Redis;
  /** The host and port, for messages. It leaves out the password that the URL may hold. */
  readonly address: string;
  /** The first attempt must succeed. A connection that is lost later is tried again. */
  connect(): Promise<void>;
}

export function queueError(message: string): WardlightError {
  return new WardlightError("queueFailed", printable(message));
}

/** Checks the URL and loads the optional peers. */
export function linkTo(text: string): RedisLink {
  const url = parseUrl(text);
  const bullmq = requirePeer<typeof BullMq>("bullmq");
  const ioredis = requirePeer<{ Redis: typeof Redis }>("ioredis");
  const isNamed = isIP(url.hostname.replace(/^\[|\]$/g, "")) === 0;
  const connection = new ioredis.Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
    disconnectTimeout: RECONNECT_MS,
    // Node sends no TLS server name (SNI) unless it is told to, and hosted servers route by that name.
    ...(url.protocol === "rediss:" && { tls: { servername: isNamed ? url.hostname : undefined } }),
  });
  let cause: Error | undefined;
  connection.on("error", (error) => {
    cause ??= error;
  });
  const connect = async (): Promise<void> => {
    try {
      await connection.connect();
      // If its own SELECT fails, ioredis only emits an error and goes on in database 0. Selecting again makes the
      // failure throw.
      if (connection.options.db) await connection.select(connection.options.db);
    } catch (error) {
      connection.disconnect();
      const { message, code } = (cause ?? error) as NodeJS.ErrnoException;
      throw queueError(`Redis at ${url.host} cannot be used (${message || code}). Check that it runs, and the URL.`);
    }
  };
  return { bullmq, connection, address: url.host, connect };
}

/** Whether `work` succeeds within the short time that a shutdown may wait for it. */
export function succeedsInTime(work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, SHUTDOWN_WAIT_MS, false);
    work
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** No message quotes the URL, since any part of a mistyped one may be the password. */
function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const encoding = "In a password, write % as %25, / as %2F, ? as %3F and # as %23.";
  if (url === undefined || !/^rediss?:$/.test(url.protocol) || url.host === "") {
    const form = "Use the form redis://host:6379, or rediss:// for TLS.";
    throw queueError(`redis: this is not a Redis URL. ${form}${text.includes("@") ? ` ${encoding}` : ""}`);
  }
  if (
    !isDecodable(`${url.username}:${url.password}`) ||
    [url.pathname, url.hash, ...url.searchParams.keys()].join().includes("@")
  ) {
    throw queueError(`redis: the user or the password has a character that a URL reserves. ${encoding}`);
  }
  const database = url.pathname.replace(/^\/|\/$/g, "") || (url.searchParams.get("db") ?? "");
  if (!/^\d*$/.test(database)) {
    throw queueError("redis: the database after the host is not a number. Use the form redis://host:6379/2.");
  }
  return url;
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function requirePeer<Exports>(name: keyof typeof OLDEST_PEERS): Exports {
  const load = packageRequire();
  const oldest = OLDEST_PEERS[name];
  const refusal = (found: string): WardlightError =>
    queueError(
      `Running through Redis needs the package ${name}, ${oldest} or later, and ${found} is installed. Install both peers: npm install bullmq@6 ioredis@6`,
    );
  let version: string;
  try {
    ({ version } = load(`${name}/package.json`));
  } catch {
    throw refusal("none");
  }
  if (version.localeCompare(oldest, "en", { numeric: true }) < 0) throw refusal(version);
  return load(name);
}
