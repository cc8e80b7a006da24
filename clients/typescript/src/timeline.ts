import { Flight } from "./arcs.js";
import { GameHistory, type GameState } from "./game_state.js";
import type * as v1 from "./generated/broadside_pb.js";
import { countUpTo } from "./history.js";
import { shipAfter, shipBetween, type Ship } from "./ships.js";
import { Torpedo } from "./torpedoes.js";

/** Ships are extrapolated at most this far beyond their snapshots. */
const EXTRAPOLATION_S_MAX = 0.5;

/** A puff of smoke, with the time at which the client learned of it. */
export interface Puff {
  smoke: v1.SmokeSeen;
  seenS: number;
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
  readonly #torpedoes = new Map<number, Torpedo>();
  readonly #game = new GameHistory();
  #puffs: Puff[] = [];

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
    this.#game.add(event);
    const { kind, timeS } = event;
    if (kind.case === "shipJoined") {
      this.roster.set(kind.value.shipId, kind.value);
      this.#joinedAtS.set(kind.value.shipId, timeS);
    } else if (kind.case === "shipRemoved") this.#removedAtS.set(kind.value.shipId, timeS);
    else if (kind.case === "shipSunk") this.sunkAtS.set(kind.value.shipId, timeS);
    else if (kind.case === "matchEnded") this.ending = kind.value;
    else if (kind.case === "smokeSeen") this.#puffs.push({ smoke: kind.value, seenS: timeS });
    else if (kind.case === "torpedoSeen") {
      this.#torpedoes.set(kind.value.torpedoId, new Torpedo(kind.value, timeS));
    } else if (kind.case === "torpedoEnded") {
      const torpedo = this.#torpedoes.get(kind.value.torpedoId);
      if (torpedo) [torpedo.ended, torpedo.endS] = [kind.value, timeS];
    } else if (kind.case === "shellFired") {
      this.#flights.set(kind.value.shellId, new Flight(kind.value, timeS));
    } else if (kind.value && "shellId" in kind.value) {
      const flight = this.#flights.get(kind.value.shellId);
      flight?.events.push(event);
      if (flight && kind.case === "shellEnded") flight.endS = timeS;
    }
  }

  /** Drops history before this time, except the roster, sinkings and what still held then. */
  forgetBefore(timeS: number): void {
    this.#snapshots.splice(0, countUpTo(this.#snapshots, timeS) - 1);
    for (const { kind } of this.#events.splice(0, countUpTo(this.#events, timeS))) {
      if (kind.case === "shellEnded") this.#flights.delete(kind.value.shellId);
      if (kind.case === "torpedoEnded") this.#torpedoes.delete(kind.value.torpedoId);
    }
    this.#puffs = this.#puffs.filter(({ smoke }) => smoke.endsS > timeS);
    this.#game.forgetBefore(timeS);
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

  torpedo(torpedoId: number): Torpedo | undefined {
    return this.#torpedoes.get(torpedoId);
  }

  torpedoesAt(timeS: number): Torpedo[] {
    return [...this.#torpedoes.values()].filter(
      ({ seenS, endS }) => seenS <= timeS && timeS < endS,
    );
  }

  smokeAt(timeS: number): Puff[] {
    return this.#puffs.filter(({ smoke, seenS }) => seenS <= timeS && timeS < smoke.endsS);
  }

  gameAt(timeS: number): GameState {
    return this.#game.at(timeS);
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
