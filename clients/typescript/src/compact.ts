/** Turns the compact encoding into plain messages. docs/compact.md has the format. */

import { create, fromBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

import * as v1 from "./generated/broadside_pb.js";

type Reply = v1.ServerMessage["kind"];
/** Gives the next number of a row. */
type Take = (slot: number) => number;

const ZERO_RUN_MAX = 16;
const RATE_TICKS = 64;
const SLOTS_PER_LIST = 8;
/** Counts fields and the characters of names. It is far above what a server sends. */
const WORK_MAX = 64 << 20;

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("a compact message is malformed");
  return value;
}

/** Decodes the messages of one connection. It throws for a malformed one. */
export class CompactDecoder {
  #layout = create(v1.CompactLayoutSchema);
  #names = [""];
  #tick = 0;
  #tickHz = 0;
  readonly #ships = new Map<number, { value: number; rate: number }[]>();
  #workLeft = 0;

  /** Give it every message in order. It returns nothing for one that is only for the decoder. */
  decode(reply: Reply): Reply | undefined {
    this.#workLeft = WORK_MAX;
    switch (reply.case) {
      case "welcome":
        this.#layout = reply.value.compactLayout ?? this.#layout;
        return reply;
      case "compactNames":
        this.#names = this.#names.slice(0, 1 + reply.value.kept).concat(reply.value.names);
        return undefined;
      case "compactEvents":
        return this.#events(reply.value);
      case "compactSnapshot":
        return { case: "snapshot", value: this.#snapshot(reply.value) };
      default:
        return reply;
    }
  }

  #events({ number, isRecap, count, changes }: v1.CompactEvents): Reply {
    const previous: number[] = [];
    let next = 0;
    let zeros = 0;
    const take: Take = (slot) => {
      let change = zeros > 0 ? zeros : Number(required(changes[next++]));
      if (change > ZERO_RUN_MAX) change -= ZERO_RUN_MAX;
      else if (change > 0) [zeros, change] = [change - 1, 0];
      return (previous[slot] = (previous[slot] ?? 0) + change);
    };
    const events: v1.Event[] = [];
    while (events.length < count) {
      events.push(fromBinary(v1.EventSchema, this.#readRow(this.#layout.event, take)));
    }
    return isRecap
      ? { case: "recap", value: create(v1.RecapSchema, { events, nextEventNumber: number }) }
      : { case: "eventBatch", value: create(v1.EventBatchSchema, { events, firstNumber: number }) };
  }

  #snapshot({ tick, changes, goneIds, isKeyframe, tickHz }: v1.CompactSnapshot): v1.Snapshot {
    if (isKeyframe) {
      this.#ships.clear();
      this.#tickHz = tickHz;
    }
    for (const shipId of goneIds) this.#ships.delete(shipId);
    for (const columns of this.#ships.values()) {
      for (const column of columns) {
        column.value += Math.trunc((column.rate * tick) / RATE_TICKS);
        column.value -= Math.trunc((column.rate * this.#tick) / RATE_TICKS);
      }
    }
    this.#tick = tick;
    this.#correct(changes);

    const ships = [...this.#ships]
      .sort(([a], [b]) => a - b)
      .map(([, columns]) => {
        let next = 0;
        const bytes = this.#readRow(this.#layout.ship, () => columns[next++]?.value ?? 0);
        return fromBinary(v1.ShipStateSchema, bytes);
      });
    return create(v1.SnapshotSchema, { tick, timeS: tick / this.#tickHz, ships });
  }

  #correct(changes: bigint[]): void {
    let next = 0;
    const take = (): number => Number(required(changes[next++]));
    while (next < changes.length) {
      const shipId = take();
      const columns = this.#ships.get(shipId) ?? [];
      this.#ships.set(shipId, columns);
      for (let count = take(), index = 0; count > 0; count--, index++) {
        index += take();
        while (columns.length <= index) {
          this.#spend(32);
          columns.push({ value: 0, rate: 0 });
        }
        const column = required(columns[index]);
        column.value += take();
        column.rate += take();
      }
    }
  }

  #readRow(fields: v1.CompactField[], take: Take): Uint8Array {
    const out = new BinaryWriter();
    this.#spend(1);
    for (const field of fields) this.#read(field, take, 0, false, out);
    return out.finish();
  }

  /** A value of 0 is written only where its presence counts: in a list or a choice. */
  #read(
    field: v1.CompactField,
    take: Take,
    element: number,
    isSet: boolean,
    out: BinaryWriter,
  ): unknown {
    const { type, number, scale, slot, fields } = field;
    this.#spend(1);
    if (type === v1.CompactType.MESSAGE) {
      out.tag(number, WireType.LengthDelimited).fork();
      for (const inner of fields) this.#read(inner, take, element, false, out);
      return out.join();
    }
    const n = take(slot + (element % SLOTS_PER_LIST));
    if (n === 0 && !isSet) return out;
    switch (type) {
      case v1.CompactType.CHOICE:
        return this.#read(required(fields[n - 1]), take, element, true, out);
      case v1.CompactType.LIST:
        for (let each = 0; each < n; each++) this.#read(required(fields[0]), take, each, true, out);
        return out;
      case v1.CompactType.NAME:
        this.#spend(required(this.#names[n]).length);
        return out.tag(number, WireType.LengthDelimited).string(required(this.#names[n]));
      case v1.CompactType.UNSIGNED:
        return out.tag(number, WireType.Varint).uint32(n * scale);
      case v1.CompactType.SIGNED:
        return out.tag(number, WireType.Varint).sint32(n * scale);
      case v1.CompactType.FLOAT:
        return out.tag(number, WireType.Bit32).float(n / scale);
      case v1.CompactType.DOUBLE:
        return out.tag(number, WireType.Bit64).double(n / scale);
      default:
        throw new Error("a compact field has an unknown type");
    }
  }

  #spend(work: number): void {
    if ((this.#workLeft -= work) < 0) throw new Error("a compact message decodes to too much");
  }
}
