import {
  arcPositionM,
  skipPositionM,
  type Flight,
  type Point,
  type Ship,
  type Timeline,
  type Torpedo,
  type v1,
} from "@broadside/client";
import { Vector3 } from "three";

import { damagesOf, plateHitsOf, traceThrough, type Trace } from "../armor/trace.js";
import { vector } from "../scene/vectors.js";

const isSkip = ({ kind }: v1.Event): boolean =>
  kind.case === "waterEntered" && !!kind.value.skipVelocityMps;

/** What one shell or torpedo did to one ship. It outlasts the events in the timeline. */
export class Hit {
  /** The shell's events from its first contact with the ship, without those on other ships. */
  readonly events: v1.Event[] = [];
  readonly #poses = new Map<number, Ship>();

  /** Under fog of war, the client may never have been told of the shell's flight. */
  constructor(
    readonly targetId: number,
    readonly flight: Flight | undefined,
    readonly torpedo?: Torpedo,
  ) {}

  get shellType(): string | undefined {
    return (this.flight?.fired ?? this.torpedo?.seen)?.shellType;
  }

  /** The ship that fired, or 0 if it is unknown. */
  get shooterId(): number {
    return (
      (this.flight?.fired ?? this.torpedo?.seen)?.shipId ||
      (damagesOf(this.events)[0]?.attackerId ?? 0)
    );
  }

  /** The distance from the muzzle, or undefined if the muzzle is unknown. */
  get rangeM(): number | undefined {
    const pointM = plateHitsOf(this.events)[0]?.pointM ?? this.pose?.positionM;
    const fromM = (this.flight?.fired ?? this.torpedo?.seen)?.fromM;
    const missedLaunch = this.flight?.fired.seenInFlight ?? this.torpedo?.seen.seenRunning;
    if (!fromM || missedLaunch || !pointM) return undefined;
    return vector(pointM).sub(vector(fromM)).setY(0).length();
  }

  /** The target's pose at the hit, or undefined if the target was in no snapshot. */
  get pose(): Ship | undefined {
    return this.#poses.values().next().value;
  }

  /** The shell's skips off the sea on its way to the ship. */
  get skips(): v1.Event[] {
    return this.#earlierSplashes().filter(isSkip);
  }

  add(event: v1.Event, timeline: Timeline): void {
    this.events.push(event);
    const pose = timeline.shipAt(this.targetId, event.timeS);
    if (pose) this.#poses.set(event.timeS, pose);
  }

  trace(): Trace {
    const pose = this.pose ?? { positionM: new Vector3(), yawDeg: 0, pitchDeg: 0, rollDeg: 0 };
    // A shell that went into the sea before it met the ship is drawn from the sea.
    const events = [...this.#earlierSplashes().filter((event) => !isSkip(event)), ...this.events];
    const steps = events.map((event) => ({ event, why: "" }));
    const poseAt = (timeS: number): typeof pose => this.#poses.get(timeS) ?? pose;
    const trace = traceThrough(this.targetId, steps, poseAt, this.#approach(events[0]?.timeS ?? 0));
    // A skip may be kilometers away, so it is listed and not drawn.
    trace.steps.unshift(...this.skips.map((event) => ({ event, why: "", fragmentEndsM: [] })));
    return trace;
  }

  #earlierSplashes(): v1.Event[] {
    const all = this.flight?.events ?? [];
    const earlier = all.slice(
      0,
      all.findIndex((event) => event === this.events[0]),
    );
    return earlier.filter(({ kind }) => kind.case === "waterEntered");
  }

  #approach(timeS: number): Vector3 {
    if (!this.flight) return vector(this.torpedo?.seen.velocityMps);
    const { fired, firedS } = this.flight;
    const skip = this.skips.at(-1);
    const positionAtM = (atS: number): Point =>
      skip?.kind.case === "waterEntered"
        ? skipPositionM(fired, skip.kind.value, atS - skip.timeS)
        : arcPositionM(fired, atS - firedS);
    return vector(positionAtM(timeS)).sub(positionAtM(timeS - 0.02));
  }
}
