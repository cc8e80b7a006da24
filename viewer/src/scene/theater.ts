import { v1, type Ship, type Timeline } from "@broadside/client";
import { Scene, Vector3, type PerspectiveCamera } from "three";

import type { Page } from "../page/page.js";
import type { Chart } from "./chart.js";
import { EFFECT_S_MAX, Effects, sizeOf } from "./effects.js";
import { Ensigns, type Flagship } from "./ensigns.js";
import { makeLand } from "./land.js";
import { Sea } from "./sea.js";
import { vector, type ShipDesign } from "./ship_design.js";
import { ShipModel, SINKING_S } from "./ship_model.js";
import type { Shipyard } from "./shipyard.js";
import { Sprites } from "./sprites.js";
import { Wake } from "./wake.js";
import { Daylight } from "./weather.js";

/** A match at one moment. */
export interface Moment {
  timeline: Timeline;
  timeS: number;
  /** Those that are in sight, by id. */
  ships: Map<number, Ship>;
}

/** 0 while it floats. A ship that sank before the viewer came is long gone. */
export function sunkForS({ timeline, timeS }: Moment, { state }: Ship): number {
  const sunkAtS = timeline.sunkAtS.get(state.shipId);
  if (sunkAtS === undefined) return state.sunk ? Infinity : 0;
  return Math.max(timeS - sunkAtS, 0);
}

export const velocityOf = ({ state }: Ship): Vector3 => new Vector3(state.vxMps, 0, state.vzMps);

interface Actor {
  model: ShipModel;
  wake: Wake;
}

/** The sea and all that is on it, drawn for any moment of a match. */
export class Theater {
  readonly scene = new Scene();
  readonly #daylight = new Daylight(this.scene);
  readonly #sprites = new Sprites();
  readonly #effects = new Effects(this.#sprites);
  readonly #sea: Sea;
  readonly #ensigns: Ensigns;
  readonly #actors = new Map<number, Actor>();
  /** A class is here without a design while that loads. */
  readonly #designs = new Map<string, ShipDesign | undefined>();
  #lastS = 0;

  constructor(
    private readonly page: Page,
    private readonly shipyard: Shipyard,
    chart: Chart,
    landM: Float32Array,
  ) {
    this.#sea = new Sea(chart);
    this.#ensigns = new Ensigns(page.stage.renderer);
    this.scene.add(this.#sea.mesh, this.#sprites.mesh, this.#ensigns.mesh);
    if (landM.length > 0) this.scene.add(makeLand(landM));
    page.scope.defer(() => {
      this.#ensigns.dispose();
      this.#daylight.dispose();
      for (const design of this.#designs.values()) design?.dispose();
    });
  }

  modelOf(shipId: number): ShipModel | undefined {
    return this.#actors.get(shipId)?.model;
  }

  draw(moment: Moment, camera: PerspectiveCamera, focusM: Vector3): void {
    const { timeline, timeS, ships } = moment;
    this.#sea.update(timeS, camera);
    this.#daylight.focusOn(focusM);
    for (const [shipId, actor] of this.#actors) {
      if (!ships.has(shipId)) this.#dismiss(shipId, actor);
    }

    const flagships: Flagship[] = [];
    this.#sprites.redraw(() => {
      for (const [shipId, ship] of ships) {
        const actor = this.#actors.get(shipId) ?? this.#cast(timeline.roster.get(shipId));
        if (!actor) continue;
        this.#drawShip(moment, ship, actor);
        const { model } = actor;
        if (model.group.visible) flagships.push({ model, velocityMps: velocityOf(ship) });
      }
      for (const event of timeline.eventsBetween(timeS - EFFECT_S_MAX, timeS)) {
        this.#drawEvent(moment, event);
      }
      if (timeline.ending && timeS >= timeline.endS) return;
      for (const flight of timeline.flightsAt(timeS)) {
        this.#effects.tracer(flight, this.shipyard.shellNamed(flight.fired.shellType), timeS);
      }
    });
    this.#ensigns.update(flagships, camera.position, Math.abs(timeS - this.#lastS));
    this.#lastS = timeS;
  }

  #cast(joined: v1.ShipJoined | undefined): Actor | undefined {
    if (!joined) return undefined;
    const { shipId, shipClass, team } = joined;
    if (!this.#designs.has(shipClass)) {
      this.#designs.set(shipClass, undefined);
      this.page.run(
        this.shipyard.design(shipClass).then((made) => this.#designs.set(shipClass, made)),
      );
    }
    const design = this.#designs.get(shipClass);
    if (!design) return undefined;
    const actor = { model: new ShipModel(design, team), wake: new Wake(shipId, design) };
    this.scene.add(actor.model.group, actor.wake.mesh);
    this.#actors.set(shipId, actor);
    return actor;
  }

  #dismiss(shipId: number, { model, wake }: Actor): void {
    this.#actors.delete(shipId);
    this.scene.remove(model.group, wake.mesh);
    wake.dispose();
  }

  #drawShip(moment: Moment, ship: Ship, { model, wake }: Actor): void {
    const { timeline, timeS } = moment;
    const { shipId, burning } = ship.state;
    const sunkS = sunkForS(moment, ship);
    model.place(ship, sunkS);
    wake.mesh.visible = model.group.visible;
    if (!model.group.visible) return;
    wake.update(timeline, timeS, Math.max(1 - (2.5 * sunkS) / SINKING_S, 0));

    const { design } = model;
    const size = Math.sqrt(design.size.z / 250);
    const hearths = burning.map((compartment) => model.inWorld(design.hearthOf(compartment)));
    if (sunkS > 0) {
      const middle = model.inWorld(new Vector3(0, 0.2 * design.bounds.max.y, 0));
      const atSea = middle.setY(Math.max(middle.y, 0));
      this.#effects.fire(
        atSea,
        velocityOf(ship),
        1.7 * size * (1 - sunkS / SINKING_S),
        timeS,
        shipId,
      );
      this.#effects.blast(atSea, 2.5 * size, sunkS, shipId);
    }
    hearths.forEach((hearth, i) => {
      this.#effects.fire(hearth, velocityOf(ship), size, timeS, 31 * shipId + (burning[i] ?? 0));
    });
  }

  #drawEvent({ timeline, timeS }: Moment, { kind, timeS: eventS }: v1.Event): void {
    if (!kind.value || !("shellId" in kind.value)) return;
    const { shellId } = kind.value;
    const size = sizeOf(this.shipyard.shellNamed(timeline.flight(shellId)?.fired.shellType));
    const ageS = timeS - eventS;
    if (kind.case === "shellFired") {
      // A shell with no ship came from no gun that the client can see.
      if (kind.value.shipId) this.#effects.muzzle(kind.value, size, ageS);
    } else if (kind.case === "waterEntered") {
      this.#effects.splash(vector(kind.value.pointM), size, ageS, shellId);
    } else if (kind.case === "plateHit") {
      this.#effects.sparks(vector(kind.value.pointM), size, ageS);
    } else if (kind.case === "shellEnded") {
      const { reason, pointM } = kind.value;
      const bursts = reason === v1.EndReason.BURST || reason === v1.EndReason.TERRAIN;
      if (bursts) this.#effects.blast(vector(pointM), size, ageS, shellId);
    } else if (kind.case === "damageDealt" && kind.value.cause === v1.DamageCause.DETONATION) {
      const model = this.modelOf(kind.value.shipId);
      if (model) this.#effects.blast(model.group.position, 6, ageS, kind.value.shipId);
    }
  }
}
