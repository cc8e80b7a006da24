import {
  interceptPointM,
  Refused,
  v1,
  type Client,
  type Match,
  type OrderKind,
  type Ship,
} from "@broadside/client";
import { Vector3 } from "three";

import { el, setText } from "../page/dom.js";
import { LatestJobRunner } from "../page/latest_job_runner.js";
import type { Page } from "../page/page.js";
import { rayThrough } from "../page/pointer.js";
import { placeAt, screenPointOf, type ScreenPoint } from "../page/screen_point.js";
import { kilometers, refusalText } from "../page/format.js";
import { vector, velocityOf } from "../scene/vectors.js";
import { SEA_LEVEL } from "../scene/weather.js";
import type { BattleView } from "./battle_view.js";
import type { Aim } from "./turret_status.js";
import { reachM, type Weapon } from "./weapons.js";

const LOCK_PX = 60;
const AIM_HEIGHT_M = 2;
const ZOOM_TARGET_HEIGHT_M = 30;
const REFUSAL_SHOWN_MS = 1200;

const toPoint = ({ x, y, z }: Vector3): { x: number; y: number; z: number } => ({ x, y, z });

/**
 * Aims the guns at the pointer. At long range one pixel covers hundreds of meters of sea, so the
 * pointer locks on a nearby enemy and the server computes the lead.
 */
export class FireControl {
  readonly #range = el("span");
  readonly #reticle = el("div", "reticle", this.#range);
  readonly element = el("div", "marks", this.#reticle);
  pointer?: ScreenPoint;
  #aimM?: Vector3;
  #velocityMps?: Vector3;
  readonly #aimQueries: LatestJobRunner;
  #target?: Ship;
  #lead = { shipId: 0, aheadM: new Vector3() };
  #lastRefusal = { refusal: v1.Refusal.UNSPECIFIED, untilMs: 0 };

  constructor(
    page: Page,
    private readonly client: Client,
    private readonly match: Match,
    private readonly view: BattleView,
  ) {
    this.#aimQueries = new LatestJobRunner(page);
  }

  get aim(): Aim | undefined {
    const { refusal, untilMs } = this.#lastRefusal;
    return (
      this.#aimM && {
        pointM: this.#aimM,
        velocityMps: this.#velocityMps,
        refusal: performance.now() < untilMs ? refusal : undefined,
      }
    );
  }

  /** The enemy that the pointer has locked on, or 0. */
  get targetId(): number {
    return this.#target?.state.shipId ?? 0;
  }

  /**
   * Call for each frame. While zoomed in, the lock stays on its target wherever the pointer goes.
   */
  updateReticle(own: Ship, weapon: Weapon, isZooming: boolean): void {
    const rangeMaxM = reachM(weapon, own);
    const { camera, chase, moment, surface } = this.view;
    if (!this.pointer) return placeAt(this.#reticle, undefined);
    const kept = isZooming && this.#target && moment.ships.get(this.#target.state.shipId);
    this.#target = kept || this.#enemyNear(this.pointer);
    let pointM = this.#target && vector(this.#target.positionM).setY(AIM_HEIGHT_M);
    chase.zoomTargetM = isZooming ? pointM?.clone().setY(ZOOM_TARGET_HEIGHT_M) : undefined;
    if (!pointM) {
      const { ray } = rayThrough(this.pointer, camera, surface);
      const seaM =
        ray.intersectPlane(SEA_LEVEL, new Vector3()) ?? ray.at(10 * rangeMaxM, new Vector3());
      pointM = seaM
        .sub(own.positionM)
        .setY(0)
        .clampLength(0, 0.98 * rangeMaxM)
        .add(own.positionM)
        .setY(0);
    }
    if (weapon.torpedo) this.#leadTorpedo(own, weapon.torpedo);
    const isLed = this.#target?.state.shipId === this.#lead.shipId;
    this.#aimM = isLed ? pointM.clone().add(this.#lead.aheadM) : pointM;
    placeAt(this.#reticle, screenPointOf(pointM, camera, surface));
    this.#reticle.classList.toggle("locked", isLed);
    const refusal = this.aim?.refusal;
    const isTooFar = this.#aimM.distanceTo(own.positionM) > rangeMaxM;
    const range = kilometers(pointM.distanceTo(own.positionM)) + (isTooFar ? ", too far" : "");
    setText(this.#range, refusal ? refusalText(refusal) : range);
  }

  /** Sends `aim`, or `fire` if the trigger is held. Resolves with whether it fired. */
  async sendAim(
    own: Ship,
    { battery, shellType, torpedo }: Weapon,
    isFiring: boolean,
  ): Promise<boolean> {
    if (!this.#aimM) return false;
    if (!torpedo) this.#queryAim(own, shellType, this.#aimM);
    const aimPointM = toPoint(this.#aimM);
    if (!isFiring) {
      void this.match.order({ case: "aim", value: { battery, aimPointM } });
      return false;
    }
    return this.give({ case: "fire", value: { battery, shellType, aimPointM } });
  }

  /** Gives an order, and shows any refusal at the pointer. Resolves with true if there is none. */
  async give(order: OrderKind): Promise<boolean> {
    const refusal = (await this.match.order(order))?.refusal;
    if (refusal !== undefined && refusal !== v1.Refusal.RELOADING) {
      this.#lastRefusal = { refusal, untilMs: performance.now() + REFUSAL_SHOWN_MS };
    }
    return refusal === v1.Refusal.UNSPECIFIED;
  }

  /** A torpedo runs straight and level, so its lead needs no query. */
  #leadTorpedo(own: Ship, { speedMps }: v1.TorpedoType): void {
    const target = this.#target;
    const pointM =
      target && interceptPointM(own.positionM, speedMps, target.positionM, velocityOf(target));
    this.#velocityMps = undefined;
    this.#lead = pointM
      ? { shipId: target.state.shipId, aheadM: vector(pointM).sub(target.positionM) }
      : { shipId: 0, aheadM: new Vector3() };
  }

  #enemyNear(pointer: ScreenPoint): Ship | undefined {
    const { moment, camera, surface } = this.view;
    let nearest: { ship?: Ship; px: number } = { px: LOCK_PX };
    for (const [shipId, ship] of moment.ships) {
      if (ship.state.sunk || moment.timeline.roster.get(shipId)?.team === this.match.joined.team)
        continue;
      const screenPoint = screenPointOf(vector(ship.positionM), camera, surface);
      const px = screenPoint
        ? Math.hypot(screenPoint.x - pointer.x, screenPoint.y - pointer.y)
        : Infinity;
      if (px < nearest.px) nearest = { ship, px };
    }
    return nearest.ship;
  }

  /** Asks the server for the guns' elevation, and for the lead if there is a target. */
  #queryAim(own: Ship, shellType: string, aimM: Vector3): void {
    const target = this.#target;
    const shownM = target ? vector(target.positionM).setY(AIM_HEIGHT_M) : aimM;
    const velocity = target ? velocityOf(target) : new Vector3();
    // The view lags the server, so the target is extrapolated to the current match time.
    const nowM = shownM
      .clone()
      .addScaledVector(velocity, this.match.timeS() - this.view.moment.timeS);
    const fromM = toPoint(vector(own.positionM).setY(10));
    this.#aimQueries.run(async () => {
      try {
        const query = {
          shellType,
          fromM,
          targetM: toPoint(nowM),
          targetVelocityMps: toPoint(velocity),
        };
        const { aimPointM, velocityMps } = await this.client.ask("aim", query);
        this.#velocityMps = vector(velocityMps);
        if (target)
          this.#lead = { shipId: target.state.shipId, aheadM: vector(aimPointM).sub(shownM) };
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
    });
  }
}
