import { create, type MessageInitShape } from "@bufbuild/protobuf";

import { ConnectionLost, Refused } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";
import { Link, type ClientOptions, type Reply, type Request } from "./link.js";
import { Membership, type Match, type MatchOptions } from "./match.js";
import { Promised } from "./promised.js";
import { Queries, type AnswerOf, type QueryName, type QueryOf } from "./queries.js";

export type JoinRequest = Omit<MessageInitShape<typeof v1.JoinSchema>, "resume" | "$typeName">;

/** After these, a later connection may get in. */
const PASSING = [v1.Refusal.DRAINING, v1.Refusal.TOO_MANY_RESUMES];

/** A connection to a server's web port, which gets back into its match by itself if it drops. */
export class Client {
  readonly #link: Link;
  readonly #queries: Queries;
  readonly #welcomed = new Promised<Client>();
  #welcome = create(v1.WelcomeSchema);
  #isAway = false;
  #calls: { request: Request; isSent: boolean; reply: Promised<Reply> }[] = [];
  #joining?: { request: Request; options: MatchOptions; match: Promised<Membership> };
  #match?: Membership;
  #wayBack?: Request;

  /** `url` is such as "ws://127.0.0.1:7401/ws". Rejects with `ConnectionLost`. */
  static connect(url: string, options: ClientOptions = {}): Promise<Client> {
    return new Client(url, options).#welcomed.promise;
  }

  private constructor(
    url: string,
    private readonly options: ClientOptions,
  ) {
    this.#link = new Link(url, options, {
      receive: (reply) => this.#receive(reply),
      dropped: (cause) => this.#dropped(cause),
      closed: (cause) => this.#closed(cause),
    });
    this.#queries = new Queries(this.#link);
    void this.#link.dial();
  }

  get welcome(): v1.Welcome {
    return this.#welcome;
  }

  get content(): v1.Content {
    return (this.#welcome.content ??= create(v1.ContentSchema));
  }

  /** All that are running, oldest first. */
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

  /** Resolves with its id. If a drop takes the answer, it rejects with `ConnectionLost`. */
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

  /** Returns to the seat that this token or `resumeKey` has in a match. It never takes a new one. */
  rejoin(matchId: number, options: MatchOptions = {}): Promise<Match> {
    const value = { role: v1.Role.PLAYER, matchId, resume: {} };
    return this.#join({ case: "join", value }, options);
  }

  /** Any of the schema's queries, such as `ask("aim", {…})`. It waits for its turn. */
  ask<Name extends QueryName>(name: Name, query: QueryOf<Name>): Promise<AnswerOf<Name>> {
    return this.#queries.ask(name, query);
  }

  close(): void {
    this.#link.close(new ConnectionLost("the client was closed"));
  }

  async #join(request: Request, options: MatchOptions): Promise<Match> {
    if (this.#link.end) throw this.#link.end;
    if (this.#joining ?? this.#match?.isOver === false) {
      throw new Refused(v1.Refusal.ALREADY_JOINED);
    }
    const match = new Promised<Membership>();
    this.#joining = { request, options, match };
    if (!this.#isAway) this.#link.send(request);
    return (await match.promise).whole;
  }

  #call(request: Request): Promise<Reply> {
    if (this.#link.end) return Promise.reject(this.#link.end);
    const reply = new Promised<Reply>();
    this.#calls.push({ request, isSent: !this.#isAway, reply });
    if (!this.#isAway) this.#link.send(request);
    return reply.promise;
  }

  #receive(reply: Reply): void {
    switch (reply.case) {
      case "welcome":
        this.#welcome = reply.value;
        this.#welcomed.resolve(this);
        if (this.#match?.isOver !== false) this.#wayBack = undefined;
        return this.#wayBack ? this.#link.send(this.#wayBack) : this.#arrive();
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
    if (this.#wayBack) {
      if (this.#match?.isOver === false) this.#match.enter(joined, this.#welcome);
      return this.#arrive();
    }
    if (!this.#joining) return;
    const { options, match } = this.#joining;
    this.#joining = undefined;
    this.#match = new Membership(joined, this.content, this.#link, options);
    this.#match.enter(joined, this.#welcome);
    match.resolve(this.#match);
  }

  #refused(refusal: v1.Refusal): void {
    if (!this.#wayBack) {
      this.#joining?.match.reject(new Refused(refusal));
      this.#joining = undefined;
    } else if (PASSING.includes(refusal)) {
      this.#link.drop(new ConnectionLost(new Refused(refusal).message));
    } else {
      this.#match?.end();
      this.#arrive();
    }
  }

  #arrive(): void {
    const wasAway = this.#isAway;
    this.#isAway = false;
    this.#wayBack = undefined;
    this.#link.settle();
    for (const call of this.#calls) {
      call.isSent = true;
      this.#link.send(call.request);
    }
    if (this.#joining) this.#link.send(this.#joining.request);
    this.#queries.release(this.#welcome.limits);
    if (!wasAway) return;
    this.options.onStatus?.({ state: "present" });
    this.options.onContentChange?.();
  }

  #dropped(cause: ConnectionLost): void {
    this.#queries.hold();
    this.#wayBack = this.#match?.isOver === false ? this.#match.hold() : undefined;
    // To ask for a match again might begin a second.
    this.#calls = this.#calls.filter(({ request, isSent, reply }) => {
      if (isSent && request.case === "createMatch") reply.reject(cause);
      return !isSent || request.case !== "createMatch";
    });
    const wasAway = this.#isAway;
    this.#isAway = true;
    if (!wasAway) this.options.onStatus?.({ state: "away", cause });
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
