import * as v1 from "./generated/broadside_pb.js";
import { History } from "./history.js";

export interface Zone {
  /** Its latest `zone_changed`. `state.zone` is its index in the map. */
  state: v1.ZoneChanged;
  /** How far its capture has come, from 0 to 1. */
  progress: number;
}

/** A match's phase, zones, points and values at one time. */
export interface GameState {
  phase: v1.Phase;
  /** When the phase began, as far as the client was told. */
  sinceS: number;
  /** When the phase ends at the latest, or 0 if that is not set. */
  untilS: number;
  /** Empty if the mode has no zones. */
  zones: Zone[];
  /** By team. Empty if the mode has no points. */
  points: Map<number, number>;
  /** A director's values, by key. */
  values: Map<string, string>;
}

function historyOf<Key, Value>(histories: Map<Key, History<Value>>, key: Key): History<Value> {
  const history = histories.get(key) ?? new History<Value>();
  histories.set(key, history);
  return history;
}

/** Stores the events that make up a `GameState`. */
export class GameHistory {
  readonly #phase = new History<{ phase: v1.Phase; untilS: number }>();
  readonly #points = new History<number[]>();
  readonly #zones = new Map<number, History<v1.ZoneChanged>>();
  readonly #values = new Map<string, History<string>>();

  add({ kind, timeS }: v1.Event): void {
    switch (kind.case) {
      case "phaseChanged":
        return this.#phase.add(timeS, kind.value);
      case "matchStarted":
        return this.#phase.add(timeS, { phase: v1.Phase.BATTLE, untilS: kind.value.untilS });
      case "pointsChanged":
        return this.#points.add(timeS, kind.value.points);
      case "zoneChanged":
        return historyOf(this.#zones, kind.value.zone).add(timeS, kind.value);
      case "valueChanged":
        return historyOf(this.#values, kind.value.key).add(timeS, kind.value.value);
      default:
        return;
    }
  }

  forgetBefore(timeS: number): void {
    const all = [this.#phase, this.#points, ...this.#zones.values(), ...this.#values.values()];
    for (const history of all) history.forgetBefore(timeS);
    for (const [key, history] of this.#values) {
      const last = history.at(Infinity);
      if (last?.value === "" && last.timeS <= timeS) this.#values.delete(key);
    }
  }

  at(timeS: number): GameState {
    const phase = this.#phase.at(timeS);
    const zones = [...this.#zones.values()].flatMap((history): Zone[] => {
      const change = history.at(timeS);
      if (!change) return [];
      const { progress, progressPerS } = change.value;
      const gained = progressPerS * (timeS - change.timeS);
      return [{ state: change.value, progress: Math.min(Math.max(progress + gained, 0), 1) }];
    });
    const values = new Map<string, string>();
    for (const [key, history] of this.#values) {
      const value = history.at(timeS)?.value;
      if (value) values.set(key, value);
    }
    return {
      phase: phase?.value.phase ?? v1.Phase.BATTLE,
      sinceS: phase?.timeS ?? 0,
      untilS: phase?.value.untilS ?? 0,
      zones,
      points: new Map(this.#points.at(timeS)?.value.map((points, i) => [i + 1, points])),
      values,
    };
  }
}
