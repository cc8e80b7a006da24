import { MatchClock, nowS } from "./clock.js";
import * as v1 from "./generated/broadside_pb.js";
import type { Connection, Reply, Request } from "./connection.js";
import { OrderQueue, type OrderKind } from "./order_queue.js";
import { Deferred } from "./deferred.js";
import { Timeline } from "./timeline.js";

export type { OrderKind };

export interface MatchOptions {
  /**
   * Called once for each event, in order, after the timeline has it. Each new timeline begins with
   * a recap's events: the roster, what is in flight, and the state of the match.
   */
  onEvent?: (event: v1.Event) => void;
  /** Called for a director when a player comes, goes or changes ships. */
  onPlayer?: (status: v1.PlayerStatus) => void;
  onNote?: (note: v1.Note) => void;
  onNoteRefused?: (refusal: v1.Refusal) => void;
  /** How much history the timeline keeps. The default is 60. */
  keepS?: number;
}

/** A match that a client is in. */
export interface Match {
  readonly joined: v1.Joined;
  /** The ship of this client's seat, or 0. It changes if a director respawns the seat. */
  readonly shipId: number;
  /** The players, by seat. Only a director is told of them. */
  readonly players: ReadonlyMap<number, v1.PlayerStatus>;
  /** The ships and shells that this match uses. */
  readonly content: v1.Content;
  /**
   * It is replaced if the client was away so long that the server no longer has the missed events.
   */
  readonly timeline: Timeline;
  /** The number of events that were missed in that way. */
  readonly lostEvents: number;
  readonly isOver: boolean;
  /** Resolves with the match's ending, or with undefined if the client left or lost the match. */
  readonly ended: Promise<v1.MatchEnded | undefined>;

  /** Returns the current match time. */
  timeS(): number;
  /**
   * Resolves with the result, which may be a refusal. Resolves with undefined if the result was
   * lost in a drop or the match is over. Orders are queued while the client reconnects.
   */
  order(kind: OrderKind): Promise<v1.OrderResult | undefined>;
  /** A note that is sent while the client is away is lost. */
  sendNote(payload: Uint8Array, to?: { seatId?: number; team?: number }): void;
  leave(): void;
}

/** Implements `Match`, and has the methods that only `Client` calls. */
export class JoinedMatch implements Match {
  timeline = new Timeline();
  shipId = 0;
  readonly players = new Map<number, v1.PlayerStatus>();
  lostEvents = 0;
  isOver = false;
  readonly #over = new Deferred<v1.MatchEnded | undefined>();
  readonly #ready = new Deferred<Match>();
  readonly #orders: OrderQueue;
  #clock = new MatchClock();
  #nextNumber = 0n;
  #recap?: { events: v1.Event[]; nextNumber: bigint };

  constructor(
    public joined: v1.Joined,
    public content: v1.Content,
    private readonly connection: Connection,
    private readonly options: MatchOptions,
  ) {
    this.#orders = new OrderQueue(connection);
  }

  get ended(): Promise<v1.MatchEnded | undefined> {
    return this.#over.promise;
  }

  /** Resolves once the first snapshot has arrived, or the match is over. */
  get ready(): Promise<Match> {
    return this.#ready.promise;
  }

  timeS(): number {
    const isStopped = this.isOver || this.joined.settings?.kind === v1.MatchKind.STEPPED;
    return (isStopped ? undefined : this.#clock.timeS(nowS())) ?? this.timeline.endS;
  }

  order(kind: OrderKind): Promise<v1.OrderResult | undefined> {
    return this.isOver ? Promise.resolve(undefined) : this.#orders.submit(kind);
  }

  sendNote(payload: Uint8Array, to: { seatId?: number; team?: number } = {}): void {
    if (!this.isOver) this.connection.send({ case: "note", value: { payload, ...to } });
  }

  leave(): void {
    if (!this.isOver) this.connection.send({ case: "leave", value: {} });
    this.end();
  }

  end(): void {
    this.isOver = true;
    this.#orders.end();
    this.#ready.resolve(this);
    this.#over.resolve(this.timeline.ending);
  }

  /** Call when the connection drops. Returns the request that resumes the match. */
  pause(): Request {
    this.#orders.pause();
    const { role, matchId, epoch } = this.joined;
    const nextEventNumber = this.#recap ? 0n : this.#nextNumber;
    return { case: "join", value: { role, matchId, resume: { epoch, nextEventNumber } } };
  }

  enter(joined: v1.Joined, { content, limits }: v1.Welcome): void {
    this.joined = joined;
    this.shipId = joined.shipId;
    // The server sends them all again.
    this.players.clear();
    this.content = joined.content ?? content ?? this.content;
    this.#clock = new MatchClock();
    const continues = joined.resumption === v1.Resumption.CONTINUED;
    this.#recap = continues ? undefined : { events: [], nextNumber: 0n };
    this.connection.ping();
    this.#orders.resume(joined, limits);
  }

  receive(reply: Reply): void {
    if (reply.case === "orderResult") this.#orders.receive(reply.value);
    else if (reply.case === "note") this.options.onNote?.(reply.value);
    else if (reply.case === "noteRefused") this.options.onNoteRefused?.(reply.value.refusal);
    else if (reply.case === "playerStatus") this.#receivePlayer(reply.value);
    else if (reply.case === "eventBatch") this.#receiveBatch(reply.value);
    else if (reply.case === "snapshot") this.#receiveSnapshot(reply.value);
    else if (reply.case === "recap" && this.#recap) {
      this.#recap.events = this.#recap.events.concat(reply.value.events);
      this.#recap.nextNumber = reply.value.nextEventNumber;
    } else if (reply.case === "pong" && reply.value.matchId === this.joined.matchId) {
      this.#clock.add(reply.value.clientTimeS, reply.value.timeS, nowS());
    }
  }

  #receivePlayer(status: v1.PlayerStatus): void {
    if (status.hasLostSeat) this.players.delete(status.seatId);
    else this.players.set(status.seatId, status);
    this.options.onPlayer?.(status);
  }

  #receiveBatch({ firstNumber, events }: v1.EventBatch): void {
    this.#closeRecap();
    const fresh = events.slice(Math.max(Number(this.#nextNumber - firstNumber), 0));
    if (fresh.length === 0) return;
    this.#skipTo(firstNumber);
    this.#nextNumber = firstNumber + BigInt(events.length);
    for (const event of fresh) this.#dispatch(event);
  }

  #receiveSnapshot(snapshot: v1.Snapshot): void {
    this.#closeRecap();
    this.timeline.addSnapshot(snapshot);
    this.timeline.forgetBefore(snapshot.timeS - (this.options.keepS ?? 60));
    this.#ready.resolve(this);
    if (this.timeline.ending) this.end();
  }

  #closeRecap(): void {
    if (!this.#recap) return;
    const { events, nextNumber } = this.#recap;
    this.#recap = undefined;
    this.#skipTo(nextNumber);
    this.timeline = new Timeline();
    for (const event of events) this.#dispatch(event);
  }

  #skipTo(number: bigint): void {
    if (this.#nextNumber !== 0n) this.lostEvents += Math.max(Number(number - this.#nextNumber), 0);
    this.#nextNumber = number;
  }

  #dispatch(event: v1.Event): void {
    const { kind } = event;
    if (kind.case === undefined) return;
    const { seatId } = this.joined;
    if (kind.case === "shipJoined" && seatId !== 0 && kind.value.seatId === seatId) {
      this.shipId = Math.max(this.shipId, kind.value.shipId);
    }
    this.timeline.addEvent(event);
    this.options.onEvent?.(event);
  }
}
