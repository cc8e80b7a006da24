import type { MessageInitShape } from "@bufbuild/protobuf";

import { nowS } from "./clock.js";
import { Refused } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";
import type { Link } from "./link.js";
import { Promised } from "./promised.js";

type QueryKind = NonNullable<MessageInitShape<typeof v1.QuerySchema>["kind"]>;
export type QueryName = NonNullable<QueryKind["case"]>;
export type QueryOf<Name> = Extract<QueryKind, { case: Name }>["value"];
export type AnswerOf<Name> = Extract<v1.Answer["kind"], { case: Name }>["value"];

/** An answer may be a quarter of what the server lets a client fall behind. */
const UNDER_WAY_MAX = 2;

interface Question {
  kind: QueryKind;
  answer: Promised<unknown>;
}

/** Asks within the server's limits, and again after a drop or when the server was busy. */
export class Queries {
  #waiting: Question[] = [];
  readonly #underWay = new Map<number, Question>();
  #lastId = 0;
  #perS = 1;
  #busyUntilS = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly link: Link) {}

  ask<Name extends QueryName>(name: Name, query: QueryOf<Name>): Promise<AnswerOf<Name>> {
    if (this.link.end) return Promise.reject(this.link.end);
    const answer = new Promised<unknown>();
    this.#waiting.push({ kind: { case: name, value: query } as QueryKind, answer });
    this.#send();
    return answer.promise as Promise<AnswerOf<Name>>;
  }

  receive({ queryId, refusal, kind }: v1.Answer): void {
    const question = this.#underWay.get(queryId);
    if (!question) return;
    this.#underWay.delete(queryId);
    if (refusal === v1.Refusal.TOO_MANY_QUERIES) {
      this.#waiting.unshift(question);
      this.#busyUntilS = nowS() + 1 + 1 / this.#perS;
    } else if (refusal === v1.Refusal.UNSPECIFIED) {
      question.answer.resolve(kind.value);
    } else {
      question.answer.reject(new Refused(refusal));
    }
    this.#send();
  }

  hold(): void {
    this.#waiting = [...this.#underWay.values(), ...this.#waiting];
    this.#underWay.clear();
    this.#perS = 0;
  }

  release(limits: v1.Limits | undefined): void {
    this.#perS = Math.min(limits?.queriesPerSMax ?? 1, (limits?.messagesPerSMax ?? 2) / 2);
    this.#send();
  }

  fail(error: Error): void {
    this.hold();
    clearTimeout(this.#timer);
    for (const { answer } of this.#waiting.splice(0)) answer.reject(error);
  }

  // Each query books its share of a second, and a second's worth may be booked ahead.
  #send(): void {
    clearTimeout(this.#timer);
    while (this.#perS > 0 && this.#underWay.size < UNDER_WAY_MAX) {
      const question = this.#waiting[0];
      if (!question) return;
      const bookedS = Math.max(this.#busyUntilS, nowS()) + 1 / this.#perS;
      const waitS = bookedS - nowS() - Math.max(1, 1 / this.#perS);
      if (waitS > 1e-3) {
        this.#timer = setTimeout(() => this.#send(), 1000 * waitS);
        return;
      }
      this.#busyUntilS = bookedS;
      this.#waiting.shift();
      this.#underWay.set(++this.#lastId, question);
      this.link.send({ case: "query", value: { queryId: this.#lastId, kind: question.kind } });
    }
  }
}
