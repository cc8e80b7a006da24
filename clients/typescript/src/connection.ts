import { create, fromBinary, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import WebSocket from "isomorphic-ws";

import { nowS } from "./clock.js";
import { CompactDecoder } from "./compact.js";
import { ContentFilter, type ContentCache } from "./content_filter.js";
import { ConnectionLost } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";

export type Request = NonNullable<MessageInitShape<typeof v1.ClientMessageSchema>["kind"]>;
export type Reply = v1.ServerMessage["kind"];

/** The state is "away" from a drop until the client has reconnected and resumed any match. */
export type Status = { state: "present" } | { state: "away" | "closed"; cause: ConnectionLost };

export interface ClientOptions {
  /** Shown to others, on a server that takes no tokens. */
  name?: string;
  /** A join token. A function is called for each connection, so that it can get a fresh one. */
  token?: string | (() => string | Promise<string>);
  /** How long to keep reconnecting after a drop. The default is 60. */
  giveUpS?: number;
  /** The connection counts as dropped after this long without a message. The default is 6. */
  silenceS?: number;
  /** The `resumeKey` of an earlier welcome, to be that client again on a server without tokens. */
  resumeKey?: Uint8Array;
  /** Use the compact encoding, which rounds figures. The default is true. */
  compact?: boolean;
  /** With a cache, the server sends only content that is not in it, and the client adds that. */
  contentCache?: ContentCache;
  onStatus?: (status: Status) => void;
  /**
   * Called when meshes and answers that were loaded earlier may be out of date: after a reconnect,
   * and for each answer that comes from other content than that of the welcome.
   */
  onContentChange?: () => void;
}

interface ConnectionListener {
  receive(reply: Reply): void;
  dropped(cause: ConnectionLost): void;
  closed(cause: ConnectionLost): void;
}

const PROTOCOL_VERSION = 1;
const HEARTBEAT_S_MAX = 2;
const BACKOFF_S = { min: 0.1, max: 1.5 };

/** Owns the WebSocket. It sends the hello and the pings, and reconnects after a drop. */
export class Connection {
  #socket?: WebSocket;
  readonly #decoder = new CompactDecoder();
  #content?: ContentFilter;
  #timer?: ReturnType<typeof setTimeout>;
  #welcome?: v1.Welcome;
  #isWelcomed = false;
  #silentS = 0;
  #backoffS = 0;
  #giveUpAtS?: number;
  #end?: ConnectionLost;

  constructor(
    private readonly url: string,
    private readonly options: ClientOptions,
    private readonly listener: ConnectionListener,
  ) {}

  get end(): ConnectionLost | undefined {
    return this.#end;
  }

  async connect(): Promise<void> {
    try {
      const { token, name } = this.options;
      const hello = {
        protocolVersion: PROTOCOL_VERSION,
        playerName: name,
        token: typeof token === "function" ? await token() : token,
        resumeKey: this.#welcome?.resumeKey ?? this.options.resumeKey,
        encoding: this.options.compact === false ? v1.Encoding.PLAIN : v1.Encoding.COMPACT,
        omitContent: this.options.contentCache !== undefined,
      };
      if (!this.#end) this.#open({ case: "hello", value: hello });
    } catch (error) {
      this.drop(new ConnectionLost(`cannot connect: ${String(error)}`));
    }
  }

  send(request: Request): void {
    if (this.#isWelcomed) this.#write(request);
  }

  ping(): void {
    this.send({ case: "ping", value: { clientTimeS: nowS() } });
  }

  /** Call when the client has recovered, so that the next drop gets the full `giveUpS` again. */
  resetBackoff(): void {
    this.#giveUpAtS = undefined;
    this.#backoffS = 0;
  }

  drop(cause: ConnectionLost): void {
    this.#giveUpAtS ??= nowS() + (this.options.giveUpS ?? 60);
    if (this.#end || !this.#welcome || nowS() >= this.#giveUpAtS) return this.close(cause);
    this.#disconnect();
    this.#backoffS = Math.min(Math.max(2 * this.#backoffS, BACKOFF_S.min), BACKOFF_S.max);
    this.#timer = setTimeout(() => void this.connect(), 500 * this.#backoffS * (1 + Math.random()));
    this.listener.dropped(cause);
  }

  close(cause: ConnectionLost): void {
    if (this.#end) return;
    this.#end = cause;
    this.#disconnect();
    this.listener.closed(cause);
  }

  #open(hello: Request): void {
    const socket = (this.#socket = new WebSocket(this.url));
    const cache = this.options.contentCache;
    this.#content = cache && new ContentFilter(cache, (query) => this.#write(query));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#write(hello);
    socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data as ArrayBuffer));
    socket.onerror = () => undefined; // A close follows.
    socket.onclose = () =>
      this.drop(
        new ConnectionLost(this.#isWelcomed ? "the connection broke" : "no server answered"),
      );
    this.#silentS = 0;
    this.#scheduleHeartbeat();
  }

  #write(kind: Request): void {
    this.#socket?.send(toBinary(v1.ClientMessageSchema, create(v1.ClientMessageSchema, { kind })));
  }

  #receive(bytes: Uint8Array): void {
    this.#silentS = 0;
    let reply: Reply | undefined;
    try {
      reply = this.#decoder.decode(fromBinary(v1.ServerMessageSchema, bytes).kind);
    } catch {
      return this.close(new ConnectionLost("the server sent a message that cannot be read"));
    }
    if (!reply) return;
    if (reply.case === "closing") {
      const cause = new ConnectionLost(reply.value.detail, reply.value.reason);
      return reply.value.mayResume ? this.drop(cause) : this.close(cause);
    }
    if (!this.#content) return this.#handle(reply);
    if (!this.#content.add(reply)) {
      return this.drop(new ConnectionLost("the server refused to send its content"));
    }
    while (this.#socket && (reply = this.#content.take())) this.#handle(reply);
  }

  #handle(reply: Reply): void {
    if (reply.case === "welcome") {
      this.#welcome = reply.value;
      this.#isWelcomed = true;
      this.#scheduleHeartbeat();
    }
    this.listener.receive(reply);
  }

  // Silence is counted in heartbeats and not by the clock, so that a busy or suspended page does
  // not cause a timeout.
  #scheduleHeartbeat(): void {
    const silenceS = this.options.silenceS ?? 6;
    const idleS = this.#welcome?.limits?.idleSMax ?? Infinity;
    const heartbeatS = Math.min(silenceS / 3, idleS / 3, HEARTBEAT_S_MAX);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#silentS >= silenceS)
        return this.drop(new ConnectionLost("the server stopped responding"));
      this.#silentS += heartbeatS;
      this.#scheduleHeartbeat();
      this.ping();
    }, 1000 * heartbeatS);
  }

  #disconnect(): void {
    clearTimeout(this.#timer);
    this.#isWelcomed = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
