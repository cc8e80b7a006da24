import type { MessageInitShape } from "@bufbuild/protobuf";

import type * as v1 from "./generated/broadside_pb.js";
import type { Connection } from "./connection.js";
import { Deferred } from "./deferred.js";

export type OrderKind = NonNullable<MessageInitShape<typeof v1.OrderSchema>["kind"]>;

const WAITING_MAX = 1000;

interface PendingOrder {
  orderId: number;
  kind: OrderKind;
  result: Deferred<v1.OrderResult | undefined>;
}

/**
 * A client's orders in one match. An order keeps its id when it is resent, so it applies only once.
 */
export class OrderQueue {
  #waiting: PendingOrder[] = [];
  readonly #sent = new Map<number, PendingOrder>();
  #lastId = 0;
  #isPaused = true;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly connection: Connection) {}

  submit(kind: OrderKind): Promise<v1.OrderResult | undefined> {
    if (kind.case === "aim") this.#removeLastAim(kind.value.battery ?? 0);
    if (this.#waiting.length >= WAITING_MAX) return Promise.resolve(undefined);
    const order: PendingOrder = { orderId: ++this.#lastId, kind, result: new Deferred() };
    if (this.#isPaused || this.#waiting.length > 0) this.#waiting.push(order);
    else this.#send(order);
    return order.result.promise;
  }

  receive(result: v1.OrderResult): void {
    this.#sent.get(result.orderId)?.result.resolve(result);
    this.#sent.delete(result.orderId);
  }

  pause(): void {
    this.#isPaused = true;
    clearTimeout(this.#timer);
    this.#waiting = [...this.#sent.values(), ...this.#waiting];
    this.#sent.clear();
  }

  /** Sends the orders that the match has not received, at half of the allowed rate. */
  resume(joined: v1.Joined, limits: v1.Limits | undefined): void {
    this.#isPaused = false;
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
    this.pause();
    this.#forgetUpTo(Infinity);
  }

  /** An aim that another kind of order follows stays, because that order may rely on it. */
  #removeLastAim(battery: number): void {
    for (let index = this.#waiting.length - 1; ; index--) {
      const order = this.#waiting[index];
      if (order?.kind.case !== "aim") return;
      if ((order.kind.value.battery ?? 0) !== battery) continue;
      this.#waiting.splice(index, 1);
      return order.result.resolve(undefined);
    }
  }

  #forgetUpTo(lastId: number): void {
    while (this.#waiting[0] && this.#waiting[0].orderId <= lastId) {
      this.#waiting.shift()?.result.resolve(undefined);
    }
  }

  #send(order: PendingOrder): void {
    this.#sent.set(order.orderId, order);
    this.connection.send({ case: "order", value: { orderId: order.orderId, kind: order.kind } });
  }
}
