import { Flight } from "./arcs.js";
import type * as v1 from "./generated/broadside_pb.js";
import { shipAfter, shipBetween, type Ship } from "./ships.js";

/** Ships are extrapolated at most this far beyond their snapshots. */
const EXTRAPOLATION_S_MAX = 0.5;

/** Counts the items at or before this time. They must be sorted by time. */
function countUpTo(items: readonly { timeS: number }[], timeS: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.timeS ?? Infinity) <= timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}

const stateIn = (snapshot: v1.Snapshot | undefined, shipId: number): v1.ShipState | undefined =>
  snapshot?.ships.find((state) => state.shipId === shipId);

/** Stores a match's events and snapshots, live or recorded, and gives its state at any time. */
export class Timeline {
  readonly roster = new Map<number, v1.ShipJoined>();
  readonly sunkAtS = new Map<number, number>();
  ending?: v1.MatchEnded;
  readonly #joinedAtS = new Map<number, number>();
  readonly #removedAtS = new Map<number, number>();
  readonly #snapshots: v1.Snapshot[] = [];
  readonly #events: v1.Event[] = [];
  readonly #flights = new Map<number, Flight>();

  /** The time of the first snapshot. */
  get startS(): number {
    return this.#snapshots[0]?.timeS ?? 0;
  }

  /** The time of the last snapshot. */
  get endS(): number {
    return this.#snapshots.at(-1)?.timeS ?? 0;
  }

  addSnapshot(snapshot: v1.Snapshot): void {
    this.#snapshots.length = countUpTo(this.#snapshots, snapshot.timeS - 1e-9);
    this.#snapshots.push(snapshot);
  }

  addEvent(event: v1.Event): void {
    // Events can arrive out of order, as in a recap, so each is inserted by its time.
    this.#events.splice(countUpTo(this.#events, event.timeS), 0, event);
    const { kind, timeS } = event;
    if (kind.case === "shipJoined") {
      this.roster.set(kind.value.shipId, kind.value);
      this.#joinedAtS.set(kind.value.shipId, timeS);
    } else if (kind.case === "shipRemoved") this.#removedAtS.set(kind.value.shipId, timeS);
    else if (kind.case === "shipSunk") this.sunkAtS.set(kind.value.shipId, timeS);
    else if (kind.case === "matchEnded") this.ending = kind.value;
    else if (kind.case === "shellFired") {
      this.#flights.set(kind.value.shellId, new Flight(kind.value, timeS));
    } else if (kind.value && "shellId" in kind.value) {
      const flight = this.#flights.get(kind.value.shellId);
      flight?.events.push(event);
      if (flight && kind.case === "shellEnded") flight.endS = timeS;
    }
  }

  /**
   * Drops history before this time, except the roster, sinkings and shells still in flight then.
   */
  forgetBefore(timeS: number): void {
    this.#snapshots.splice(0, countUpTo(this.#snapshots, timeS) - 1);
    for (const { kind } of this.#events.splice(0, countUpTo(this.#events, timeS))) {
      if (kind.case === "shellEnded") this.#flights.delete(kind.value.shellId);
    }
  }

  /** Returns the events later than `afterS` and no later than `untilS`. */
  eventsBetween(afterS: number, untilS: number): v1.Event[] {
    return this.#events.slice(countUpTo(this.#events, afterS), countUpTo(this.#events, untilS));
  }

  flight(shellId: number): Flight | undefined {
    return this.#flights.get(shellId);
  }

  flightsAt(timeS: number): Flight[] {
    const flying: Flight[] = [];
    for (const flight of this.#flights.values()) {
      if (flight.firedS <= timeS && timeS < flight.endS) flying.push(flight);
    }
    return flying;
  }

  /** Returns the ships that had joined and were not yet removed, whether visible or not. */
  rosterAt(timeS: number): v1.ShipJoined[] {
    return [...this.roster.values()].filter(
      ({ shipId }) =>
        (this.#joinedAtS.get(shipId) ?? 0) <= Math.max(timeS, this.startS) &&
        timeS < (this.#removedAtS.get(shipId) ?? Infinity),
    );
  }

  /** Returns the visible ships, each interpolated between two snapshots. */
  shipsAt(timeS: number): Ship[] {
    const [before, after] = this.#around(timeS);
    const later = new Map(after?.ships.map((state) => [state.shipId, state]));
    const shown = before ?? after;
    return (shown?.ships ?? []).flatMap(
      (state) => this.#place(timeS, before && state, later.get(state.shipId)) ?? [],
    );
  }

  /**
   * Returns one ship, even if it first appears in the next snapshot, as one revealed by a hit does.
   */
  shipAt(shipId: number, timeS: number): Ship | undefined {
    const [before, after] = this.#around(timeS);
    return this.#place(timeS, stateIn(before, shipId), stateIn(after, shipId));
  }

  #around(timeS: number): [v1.Snapshot | undefined, v1.Snapshot | undefined] {
    const count = countUpTo(this.#snapshots, timeS);
    return [this.#snapshots[count - 1], this.#snapshots[count]];
  }

  #place(timeS: number, a?: v1.ShipState, b?: v1.ShipState): Ship | undefined {
    const [fromS = 0, toS = 0] = this.#around(timeS).map((snapshot) => snapshot?.timeS);
    if (a && b) return shipBetween(a, b, (timeS - fromS) / (toS - fromS));
    if (a) return shipAfter(a, Math.min(timeS - fromS, EXTRAPOLATION_S_MAX));
    return b && shipAfter(b, Math.max(timeS - toS, -EXTRAPOLATION_S_MAX));
  }
}
