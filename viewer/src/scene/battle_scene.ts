import { v1, type Ship } from "@broadside/client";
import { Scene, Vector3, type PerspectiveCamera } from "three";

import type { Page } from "../page/page.js";
import type { MapImage } from "./map_image.js";
import { EFFECT_S_MAX, Effects, sizeOf } from "./effects.js";
import { Ensigns, type EnsignShip } from "./ensigns.js";
import { makeLand } from "./land.js";
import { zonesOf, type Moment } from "./moment.js";
import { Sea } from "./sea.js";
import { SeaMarks, type AimingLine } from "./sea_marks.js";
import type { ShipAsset } from "./ship_asset.js";
import { vector, velocityOf } from "./vectors.js";
import { ShipModel } from "./ship_model.js";
import type { ShipAssetCache } from "./ship_asset_cache.js";
import { Sprites } from "./sprites.js";
import { Wake } from "./wake.js";
import { Daylight } from "./weather.js";
import { missingDescentShare, sunkForS, sunkShareOf } from "./wrecks.js";

interface ShipVisual {
  model: ShipModel;
  wake: Wake;
}

/** Draws the sea, the land, the ships and the effects for any moment of a match. */
export class BattleScene {
  readonly scene = new Scene();
  aimingLines: AimingLine[] = [];
  readonly #daylight = new Daylight(this.scene);
  readonly #sprites = new Sprites();
  readonly #effects = new Effects(this.#sprites);
  readonly #marks = new SeaMarks(this.#sprites);
  readonly #sea: Sea;
  readonly #ensigns: Ensigns;
  readonly #visuals = new Map<number, ShipVisual>();
  /** A class maps to undefined while its asset loads. */
  readonly #shipAssets = new Map<string, ShipAsset | undefined>();
  #lastS = 0;

  constructor(
    private readonly page: Page,
    private readonly assets: ShipAssetCache,
    mapImage: MapImage,
    landM: Float32Array,
  ) {
    this.#sea = new Sea(mapImage);
    this.#ensigns = new Ensigns(page.canvasHost.renderer);
    this.scene.add(this.#sea.mesh, this.#sprites.mesh, this.#ensigns.mesh);
    if (landM.length > 0) this.scene.add(makeLand(landM));
    page.scope.defer(() => {
      this.#ensigns.dispose();
      this.#daylight.dispose();
      for (const asset of this.#shipAssets.values()) asset?.dispose();
    });
  }

  modelOf(shipId: number): ShipModel | undefined {
    return this.#visuals.get(shipId)?.model;
  }

  draw(moment: Moment, camera: PerspectiveCamera, focusM: Vector3): void {
    const { timeline, timeS, ships } = moment;
    this.#sea.update(timeS, camera);
    this.#daylight.focusOn(focusM);
    for (const [shipId, visual] of this.#visuals) {
      if (!ships.has(shipId)) this.#removeShip(shipId, visual);
    }

    const ensignShips: EnsignShip[] = [];
    this.#sprites.redraw(() => {
      for (const { circle, state } of zonesOf(moment)) this.#marks.zone(circle, state.owningTeam);
      for (const line of this.aimingLines) this.#marks.aimingLine(line);
      for (const puff of timeline.smokeAt(timeS)) this.#marks.smoke(puff, timeS, camera.position);
      for (const [shipId, ship] of ships) {
        const visual = this.#visuals.get(shipId) ?? this.#addShip(timeline.roster.get(shipId));
        if (!visual) continue;
        this.#drawShip(moment, ship, visual);
        const { model } = visual;
        if (model.group.visible) ensignShips.push({ model, velocityMps: velocityOf(ship) });
      }
      for (const event of timeline.eventsBetween(timeS - EFFECT_S_MAX, timeS)) {
        this.#drawEvent(moment, event);
      }
      if (timeline.ending && timeS >= timeline.endS) return;
      for (const torpedo of timeline.torpedoesAt(timeS)) this.#marks.torpedo(torpedo, timeS);
      for (const flight of timeline.flightsAt(timeS)) {
        this.#effects.tracer(flight, this.assets.shellNamed(flight.fired.shellType), timeS);
      }
    });
    this.#ensigns.update(ensignShips, camera.position, Math.abs(timeS - this.#lastS));
    this.#lastS = timeS;
  }

  #addShip(joined: v1.ShipJoined | undefined): ShipVisual | undefined {
    if (!joined) return undefined;
    const { shipId, shipClass, team } = joined;
    if (!this.#shipAssets.has(shipClass)) {
      this.#shipAssets.set(shipClass, undefined);
      this.page.run(
        this.assets.asset(shipClass).then((asset) => this.#shipAssets.set(shipClass, asset)),
      );
    }
    const asset = this.#shipAssets.get(shipClass);
    if (!asset) return undefined;
    const visual = { model: new ShipModel(asset, team), wake: new Wake(shipId, asset) };
    this.scene.add(visual.model.group, visual.wake.mesh);
    this.#visuals.set(shipId, visual);
    return visual;
  }

  #removeShip(shipId: number, { model, wake }: ShipVisual): void {
    this.#visuals.delete(shipId);
    this.scene.remove(model.group, wake.mesh);
    wake.dispose();
  }

  #drawShip(moment: Moment, ship: Ship, { model, wake }: ShipVisual): void {
    const { timeline, timeS } = moment;
    const { shipId, burning } = ship.state;
    const sunkS = sunkForS(moment, ship);
    const sunkShare = sunkShareOf(moment, ship);
    model.place(ship, missingDescentShare(moment, ship));
    wake.mesh.visible = model.group.visible;
    if (!model.group.visible) return;
    wake.update(timeline, timeS, Math.max(1 - 2.5 * sunkShare, 0));

    const { asset } = model;
    const size = Math.sqrt(asset.size.z / 250);
    const firePoints = burning.map((compartment) => model.inWorld(asset.firePointOf(compartment)));
    if (sunkS > 0) {
      const middle = model.inWorld(new Vector3(0, 0.2 * asset.bounds.max.y, 0));
      const atSea = middle.setY(Math.max(middle.y, 0));
      this.#effects.fire(atSea, velocityOf(ship), 1.7 * size * (1 - sunkShare), timeS, shipId);
      this.#effects.blast(atSea, 2.5 * size, sunkS, shipId);
    }
    firePoints.forEach((firePoint, i) => {
      this.#effects.fire(firePoint, velocityOf(ship), size, timeS, 31 * shipId + (burning[i] ?? 0));
    });
  }

  #drawTorpedoEnd({ reason, pointM, torpedoId }: v1.TorpedoEnded, ageS: number): void {
    if (reason === v1.EndReason.EXPIRED) return;
    const [atSea, seed] = [vector(pointM).setY(0), torpedoId % 1000];
    const isDud = reason === v1.EndReason.DUD;
    this.#effects.splash(atSea, isDud ? 0.25 : 1.3, ageS, seed);
    if (!isDud) this.#effects.blast(atSea, 0.8, ageS, seed);
  }

  #drawEvent({ timeline, timeS }: Moment, { kind, timeS: eventS }: v1.Event): void {
    if (kind.case === "torpedoEnded") return this.#drawTorpedoEnd(kind.value, timeS - eventS);
    if (!kind.value || !("shellId" in kind.value)) return;
    const { shellId } = kind.value;
    const size = sizeOf(this.assets.shellNamed(timeline.flight(shellId)?.fired.shellType));
    const ageS = timeS - eventS;
    if (kind.case === "shellFired") {
      // A shell with no ship came from no gun that the client can see.
      if (kind.value.shipId) this.#effects.muzzle(kind.value, size, ageS);
    } else if (kind.case === "waterEntered") {
      const splashSize = kind.value.skipVelocityMps ? 0.45 * size : size;
      this.#effects.splash(vector(kind.value.pointM), splashSize, ageS, shellId);
    } else if (kind.case === "plateHit") {
      this.#effects.sparks(vector(kind.value.pointM), size, ageS);
    } else if (kind.case === "shellEnded") {
      const { reason, pointM, isBroken, hasFaultyFuze } = kind.value;
      const isInert = isBroken || hasFaultyFuze;
      const bursts = reason === v1.EndReason.BURST || (reason === v1.EndReason.TERRAIN && !isInert);
      if (bursts) this.#effects.blast(vector(pointM), size, ageS, shellId);
    } else if (kind.case === "damageDealt" && kind.value.cause === v1.DamageCause.DETONATION) {
      const model = this.modelOf(kind.value.shipId);
      if (model) this.#effects.blast(model.group.position, 6, ageS, kind.value.shipId);
    }
  }
}
