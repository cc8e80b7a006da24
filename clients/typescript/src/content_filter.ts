import { fromBinary } from "@bufbuild/protobuf";

import type { Reply, Request } from "./connection.js";
import * as v1 from "./generated/broadside_pb.js";

/** A serialized `Content` by its hash. A `Map` will do. */
export interface ContentCache {
  get(hash: string): Uint8Array | undefined;
  set(hash: string, data: Uint8Array): unknown;
}

const QUERY_ID = 2 ** 32 - 1;

/**
 * Puts the content back into the `welcome` and `joined` of a connection that left it out. Messages
 * wait here, in order, while content that the cache lacks is fetched.
 */
export class ContentFilter {
  readonly #waiting: Reply[] = [];
  #welcomeHash = "";
  #missingHash = "";

  constructor(
    private readonly cache: ContentCache,
    private readonly send: (request: Request) => void,
  ) {}

  /** Returns false if the message refuses the query for content. */
  add(reply: Reply): boolean {
    if (!this.#missingHash || reply.case !== "answer" || reply.value.queryId !== QUERY_ID) {
      this.#waiting.push(reply);
      return true;
    }
    if (reply.value.kind.case !== "content") return false;
    this.cache.set(this.#missingHash, reply.value.kind.value.data);
    this.#missingHash = "";
    return true;
  }

  take(): Reply | undefined {
    const first = this.#waiting[0];
    return first && !this.#missingHash && this.#complete(first) ? this.#waiting.shift() : undefined;
  }

  #complete({ case: kind, value }: Reply): boolean {
    if (kind === "welcome") {
      this.#welcomeHash = value.contentHash;
      return !value.contentHash || this.#fill(value);
    }
    return kind !== "joined" || value.contentHash === this.#welcomeHash || this.#fill(value);
  }

  #fill(message: v1.Welcome | v1.Joined): boolean {
    const { contentHash } = message;
    const data = this.cache.get(contentHash);
    try {
      if (data) message.content = fromBinary(v1.ContentSchema, data);
    } catch {
      // An entry that does not parse is fetched again.
    }
    if (message.content) return true;
    this.#missingHash = contentHash;
    const kind = { case: "content", value: { contentHash } } as const;
    this.send({ case: "query", value: { queryId: QUERY_ID, kind } });
    return false;
  }
}
