import type { MessageInitShape } from "@bufbuild/protobuf";

import { nowS } from "./clock.js";
import { Refused } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";
import type { Connection } from "./connection.js";
import { Deferred } from "./deferred.js";

type QueryKind = NonNullable<MessageInitShape<typeof v1.QuerySchema>["kind"]>;
export type QueryName = NonNullable<QueryKind["case"]>;
export type QueryOf<Name> = Extract<QueryKind, { case: Name }>["value"];
export type AnswerOf<Name> = Extract<v1.Answer["kind"], { case: Name }>["value"];

/** One answer can fill a quarter of the server's outbox for a client, so few may be outstanding. */
const IN_FLIGHT_MAX = 2;

interface PendingQuery {
  kind: QueryKind;
  answer: Deferred<unknown>;
}

/** Sends queries within the server's limits, and resends them after a drop or a busy refusal. */
export class QueryQueue {
  #waiting: PendingQuery[] = [];
  readonly #inFlight = new Map<number, PendingQuery>();
  #lastId = 0;
  #perS = 1;
  #busyUntilS = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly connection: Connection) {}

  ask<Name extends QueryName>(name: Name, query: QueryOf<Name>): Promise<AnswerOf<Name>> {
    if (this.connection.end) return Promise.reject(this.connection.end);
    const answer = new Deferred<unknown>();
    this.#waiting.push({ kind: { case: name, value: query } as QueryKind, answer });
    this.#send();
    return answer.promise as Promise<AnswerOf<Name>>;
  }

  receive({ queryId, refusal, kind }: v1.Answer): void {
    const pending = this.#inFlight.get(queryId);
    if (!pending) return;
    this.#inFlight.delete(queryId);
    if (refusal === v1.Refusal.TOO_MANY_QUERIES) {
      this.#waiting.unshift(pending);
      this.#busyUntilS = nowS() + 1 + 1 / this.#perS;
    } else if (refusal === v1.Refusal.UNSPECIFIED) {
      pending.answer.resolve(kind.value);
    } else {
      pending.answer.reject(new Refused(refusal));
    }
    this.#send();
  }

  pause(): void {
    this.#waiting = [...this.#inFlight.values(), ...this.#waiting];
    this.#inFlight.clear();
    this.#perS = 0;
  }

  resume(limits: v1.Limits | undefined): void {
    this.#perS = Math.min(limits?.queriesPerSMax ?? 1, (limits?.messagesPerSMax ?? 2) / 2);
    this.#send();
  }

  fail(error: Error): void {
    this.pause();
    clearTimeout(this.#timer);
    for (const { answer } of this.#waiting.splice(0)) answer.reject(error);
  }

  // Each query reserves 1 / perS seconds, and up to one second may be reserved ahead.
  #send(): void {
    clearTimeout(this.#timer);
    while (this.#perS > 0 && this.#inFlight.size < IN_FLIGHT_MAX) {
      const pending = this.#waiting[0];
      if (!pending) return;
      const reservedUntilS = Math.max(this.#busyUntilS, nowS()) + 1 / this.#perS;
      const waitS = reservedUntilS - nowS() - Math.max(1, 1 / this.#perS);
      if (waitS > 1e-3) {
        this.#timer = setTimeout(() => this.#send(), 1000 * waitS);
        return;
      }
      this.#busyUntilS = reservedUntilS;
      this.#waiting.shift();
      this.#inFlight.set(++this.#lastId, pending);
      this.connection.send({ case: "query", value: { queryId: this.#lastId, kind: pending.kind } });
    }
  }
}
