import { create, type MessageInitShape } from "@bufbuild/protobuf";

import { ConnectionLost, Refused } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";
import { Connection, type ClientOptions, type Reply, type Request } from "./connection.js";
import { JoinedMatch, type Match, type MatchOptions } from "./match.js";
import { Deferred } from "./deferred.js";
import { QueryQueue, type AnswerOf, type QueryName, type QueryOf } from "./query_queue.js";

export type JoinRequest = Omit<MessageInitShape<typeof v1.JoinSchema>, "resume" | "$typeName">;

/** A resume that gets one of these refusals is tried again on a new connection. */
const TEMPORARY_REFUSALS = [v1.Refusal.DRAINING, v1.Refusal.TOO_MANY_RESUMES];

/** A connection to a server's web port. After a drop, it reconnects and resumes its match. */
export class Client {
  readonly #connection: Connection;
  readonly #queries: QueryQueue;
  readonly #welcomed = new Deferred<Client>();
  #welcome = create(v1.WelcomeSchema);
  #isReconnecting = false;
  #calls: { request: Request; isSent: boolean; reply: Deferred<Reply> }[] = [];
  #joining?: { request: Request; options: MatchOptions; match: Deferred<JoinedMatch> };
  #match?: JoinedMatch;
  #resumeRequest?: Request;

  /** `url` is such as "ws://127.0.0.1:7401/ws". Rejects with `ConnectionLost`. */
  static connect(url: string, options: ClientOptions = {}): Promise<Client> {
    return new Client(url, options).#welcomed.promise;
  }

  private constructor(
    url: string,
    private readonly options: ClientOptions,
  ) {
    this.#connection = new Connection(url, options, {
      receive: (reply) => this.#receive(reply),
      dropped: (cause) => this.#dropped(cause),
      closed: (cause) => this.#closed(cause),
    });
    this.#queries = new QueryQueue(this.#connection);
    void this.#connection.connect();
  }

  get welcome(): v1.Welcome {
    return this.#welcome;
  }

  get content(): v1.Content {
    return (this.#welcome.content ??= create(v1.ContentSchema));
  }

  /** Lists all running matches, oldest first. */
  async listMatches(): Promise<v1.MatchInfo[]> {
    const matches: v1.MatchInfo[] = [];
    for (;;) {
      const afterMatchId = matches.at(-1)?.matchId;
      const list = (await this.#call({ case: "listMatches", value: { afterMatchId } }))
        .value as v1.MatchList;
      matches.push(...list.matches);
      if (!list.more) return matches;
    }
  }

  /** Resolves with the match's id. Rejects with `ConnectionLost` if the connection drops first. */
  async createMatch(request: MessageInitShape<typeof v1.CreateMatchSchema> = {}): Promise<number> {
    const reply = await this.#call({ case: "createMatch", value: request });
    const { matchId, refusal } = reply.value as v1.MatchCreated;
    if (refusal !== v1.Refusal.UNSPECIFIED) throw new Refused(refusal);
    return matchId;
  }

  /** Resolves once the client has the match's whole state. */
  join(request: JoinRequest, options: MatchOptions = {}): Promise<Match> {
    return this.#join({ case: "join", value: request }, options);
  }

  /** Returns to the seat that this token or `resumeKey` has in a match, and takes no new one. */
  rejoin(matchId: number, options: MatchOptions = {}): Promise<Match> {
    const value = { role: v1.Role.PLAYER, matchId, resume: {} };
    return this.#join({ case: "join", value }, options);
  }

  /**
   * Sends any of the schema's queries, such as `ask("aim", {…})`, within the server's rate limit.
   */
  ask<Name extends QueryName>(name: Name, query: QueryOf<Name>): Promise<AnswerOf<Name>> {
    return this.#queries.ask(name, query);
  }

  close(): void {
    this.#connection.close(new ConnectionLost("the client was closed"));
  }

  async #join(request: Request, options: MatchOptions): Promise<Match> {
    if (this.#connection.end) throw this.#connection.end;
    if (this.#joining ?? this.#match?.isOver === false) {
      throw new Refused(v1.Refusal.ALREADY_JOINED);
    }
    const match = new Deferred<JoinedMatch>();
    this.#joining = { request, options, match };
    if (!this.#isReconnecting) this.#connection.send(request);
    return (await match.promise).ready;
  }

  #call(request: Request): Promise<Reply> {
    if (this.#connection.end) return Promise.reject(this.#connection.end);
    const reply = new Deferred<Reply>();
    this.#calls.push({ request, isSent: !this.#isReconnecting, reply });
    if (!this.#isReconnecting) this.#connection.send(request);
    return reply.promise;
  }

  #receive(reply: Reply): void {
    switch (reply.case) {
      case "welcome":
        this.#welcome = reply.value;
        this.#welcomed.resolve(this);
        if (this.#match?.isOver !== false) this.#resumeRequest = undefined;
        return this.#resumeRequest
          ? this.#connection.send(this.#resumeRequest)
          : this.#sendPending();
      case "matchList":
      case "matchCreated":
        return this.#calls.shift()?.reply.resolve(reply);
      case "answer":
        if (reply.value.contentChanged) this.options.onContentChange?.();
        return this.#queries.receive(reply.value);
      case "joined":
        return this.#joined(reply.value);
      case "joinRefused":
        return this.#refused(reply.value.refusal);
      default:
        if (this.#match?.isOver === false) this.#match.receive(reply);
    }
  }

  #joined(joined: v1.Joined): void {
    if (this.#resumeRequest) {
      if (this.#match?.isOver === false) this.#match.enter(joined, this.#welcome);
      return this.#sendPending();
    }
    if (!this.#joining) return;
    const { options, match } = this.#joining;
    this.#joining = undefined;
    this.#match = new JoinedMatch(joined, this.content, this.#connection, options);
    this.#match.enter(joined, this.#welcome);
    match.resolve(this.#match);
  }

  #refused(refusal: v1.Refusal): void {
    if (!this.#resumeRequest) {
      this.#joining?.match.reject(new Refused(refusal));
      this.#joining = undefined;
    } else if (TEMPORARY_REFUSALS.includes(refusal)) {
      this.#connection.drop(new ConnectionLost(new Refused(refusal).message));
    } else {
      this.#match?.end();
      this.#sendPending();
    }
  }

  #sendPending(): void {
    const wasReconnecting = this.#isReconnecting;
    this.#isReconnecting = false;
    this.#resumeRequest = undefined;
    this.#connection.resetBackoff();
    for (const call of this.#calls) {
      call.isSent = true;
      this.#connection.send(call.request);
    }
    if (this.#joining) this.#connection.send(this.#joining.request);
    this.#queries.resume(this.#welcome.limits);
    if (!wasReconnecting) return;
    this.options.onStatus?.({ state: "present" });
    this.options.onContentChange?.();
  }

  #dropped(cause: ConnectionLost): void {
    this.#queries.pause();
    this.#resumeRequest = this.#match?.isOver === false ? this.#match.pause() : undefined;
    // A `createMatch` is not sent again, because that could create a second match.
    this.#calls = this.#calls.filter(({ request, isSent, reply }) => {
      if (isSent && request.case === "createMatch") reply.reject(cause);
      return !isSent || request.case !== "createMatch";
    });
    const wasReconnecting = this.#isReconnecting;
    this.#isReconnecting = true;
    if (!wasReconnecting) this.options.onStatus?.({ state: "away", cause });
  }

  #closed(cause: ConnectionLost): void {
    this.#welcomed.reject(cause);
    this.#queries.fail(cause);
    for (const { reply } of this.#calls.splice(0)) reply.reject(cause);
    this.#joining?.match.reject(cause);
    this.#match?.end();
    this.options.onStatus?.({ state: "closed", cause });
  }
}
