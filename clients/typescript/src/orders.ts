import type { MessageInitShape } from "@bufbuild/protobuf";

import type * as v1 from "./generated/broadside_pb.js";
import type { Link } from "./link.js";
import { Promised } from "./promised.js";

export type OrderKind = NonNullable<MessageInitShape<typeof v1.OrderSchema>["kind"]>;

const WAITING_MAX = 1000;

interface Given {
  orderId: number;
  kind: OrderKind;
  result: Promised<v1.OrderResult | undefined>;
}

/** A client's orders in one match. Each keeps its id, so none applies twice if it is sent again. */
export class Orders {
  #waiting: Given[] = [];
  readonly #sent = new Map<number, Given>();
  #lastId = 0;
  #isHeld = true;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly link: Link) {}

  give(kind: OrderKind): Promise<v1.OrderResult | undefined> {
    if (this.#waiting.length >= WAITING_MAX) return Promise.resolve(undefined);
    const order: Given = { orderId: ++this.#lastId, kind, result: new Promised() };
    if (this.#isHeld || this.#waiting.length > 0) this.#waiting.push(order);
    else this.#send(order);
    return order.result.promise;
  }

  receive(result: v1.OrderResult): void {
    this.#sent.get(result.orderId)?.result.resolve(result);
    this.#sent.delete(result.orderId);
  }

  hold(): void {
    this.#isHeld = true;
    clearTimeout(this.#timer);
    this.#waiting = [...this.#sent.values(), ...this.#waiting];
    this.#sent.clear();
  }

  /** Sends what the match has not had, at half of the pace that the limits allow. */
  release(joined: v1.Joined, limits: v1.Limits | undefined): void {
    this.#isHeld = false;
    this.#lastId = Math.max(this.#lastId, joined.lastOrderId);
    this.#forgetUpTo(joined.lastOrderId);
    const perTick = limits?.ordersPerTickMax ?? 1;
    const perS = Math.min(perTick * (joined.settings?.tickHz ?? 1), limits?.messagesPerSMax ?? 1);
    const count = Math.max(Math.floor(perTick / 2), 1);
    const sendSome = (): void => {
      for (const order of this.#waiting.splice(0, count)) this.#send(order);
      if (this.#waiting.length > 0) this.#timer = setTimeout(sendSome, (2000 * count) / perS);
    };
    sendSome();
  }

  end(): void {
    this.hold();
    this.#forgetUpTo(Infinity);
  }

  #forgetUpTo(lastId: number): void {
    while (this.#waiting[0] && this.#waiting[0].orderId <= lastId) {
      this.#waiting.shift()?.result.resolve(undefined);
    }
  }

  #send(order: Given): void {
    this.#sent.set(order.orderId, order);
    this.link.send({ case: "order", value: { orderId: order.orderId, kind: order.kind } });
  }
}
