import { v1, type Timeline } from "@broadside/client";

import { Hit } from "./hit.js";

export type LogEntry = { timeS: number } & ({ hit: Hit } | { sinking: v1.ShipSunk });

/** Every hit and sinking of a match, in order, up to the latest time that was read. */
export class HitLog {
  readonly entries: LogEntry[] = [];
  readonly #hitsByShell = new Map<number, Hit[]>();
  readonly #hitsByTorpedo = new Map<number, Hit>();
  readonly #lastDamaging = new Map<number, Hit>();
  #readUntilS = -Infinity;

  constructor(private readonly timeline: Timeline) {}

  readUntil(timeS: number): void {
    const { ending, endS } = this.timeline;
    // Events at the very time of the last snapshot may be yet to come.
    const untilS = ending ? timeS : Math.min(timeS, endS - 1e-6);
    if (untilS <= this.#readUntilS) return;
    for (const event of this.timeline.eventsBetween(this.#readUntilS, untilS)) this.#add(event);
    this.#readUntilS = untilS;
  }

  #add(event: v1.Event): void {
    const { kind, timeS } = event;
    if (kind.case === "shipSunk") this.entries.push({ timeS, sinking: kind.value });
    if (kind.case === "damageDealt" && kind.value.cause === v1.DamageCause.DETONATION) {
      // An explosion names no shell. It has the time of the damage that caused it.
      const cause = this.#lastDamaging.get(kind.value.shipId);
      if (cause?.events.at(-1)?.timeS === timeS) cause.add(event, this.timeline);
    }
    if (kind.value && "torpedoId" in kind.value && kind.value.torpedoId) {
      return this.#addOfTorpedo(event, kind.value.torpedoId);
    }
    if (!kind.value || !("shellId" in kind.value) || kind.value.shellId === 0) return;
    const { shellId } = kind.value;
    if (kind.case === "plateHit" || kind.case === "damageDealt") {
      const hit = this.#hitOn(kind.value.shipId, shellId, timeS);
      if (kind.case === "damageDealt") this.#lastDamaging.set(hit.targetId, hit);
    }
    const shipId = "shipId" in kind.value ? kind.value.shipId : undefined;
    for (const hit of this.#hitsByShell.get(shellId) ?? []) {
      if (shipId === undefined || shipId === hit.targetId) hit.add(event, this.timeline);
    }
  }

  #addOfTorpedo(event: v1.Event, torpedoId: number): void {
    const { kind, timeS } = event;
    const target =
      kind.case === "torpedoEnded" ? kind.value.hit : kind.case === "damageDealt" && kind.value;
    let hit = this.#hitsByTorpedo.get(torpedoId);
    if (!hit && target) {
      hit = new Hit(target.shipId, undefined, this.timeline.torpedo(torpedoId));
      this.#hitsByTorpedo.set(torpedoId, hit);
      this.entries.push({ timeS, hit });
    }
    hit?.add(event, this.timeline);
    if (hit && kind.case === "damageDealt") this.#lastDamaging.set(hit.targetId, hit);
  }

  #hitOn(shipId: number, shellId: number, timeS: number): Hit {
    const hits = this.#hitsByShell.get(shellId) ?? [];
    const known = hits.find(({ targetId }) => targetId === shipId);
    if (known) return known;
    const hit = new Hit(shipId, this.timeline.flight(shellId));
    this.#hitsByShell.set(shellId, [...hits, hit]);
    this.entries.push({ timeS, hit });
    return hit;
  }
}
