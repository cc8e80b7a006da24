import type { Ship } from "@broadside/client";
import { CylinderGeometry, Group, MathUtils, Mesh, Vector3 } from "three";

import { CLOTH, MAST } from "./cloth.js";
import type { ShipAsset } from "./ship_asset.js";
import { vector } from "./vectors.js";
import { MAST_PAINT, PAINT } from "./ship_paint.js";

const { degToRad, clamp } = MathUtils;

const POLE_M = 1.6 * CLOTH.hoistM;
const POLE = new CylinderGeometry(MAST.radiusM, MAST.radiusM, POLE_M, 6);

/** One ship in the scene: its hull, its turrets, and the mast for its ensign. */
export class ShipModel {
  readonly group = new Group();
  /** Its origin is the top of the halyard, and its scale that of the ensign. */
  readonly halyard = new Group();
  readonly #turrets: Group[] = [];

  constructor(
    readonly asset: ShipAsset,
    readonly team: number,
  ) {
    this.group.rotation.order = "YXZ";
    asset.partsFor(team).forEach((geometry, i) => {
      const mesh = new Mesh(geometry, PAINT);
      mesh.castShadow = mesh.receiveShadow = true;
      const part = new Group().add(mesh);
      part.position.copy(vector(asset.shipClass.turrets[i - 1]?.shipPivotM));
      mesh.position.sub(part.position);
      this.group.add(part);
      if (i > 0) this.#turrets.push(part);
    });

    const mast = new Mesh(POLE, MAST_PAINT);
    mast.position.set(0, 0.4 - POLE_M / 2, MAST.aheadM);
    const scale = clamp(asset.size.z / 190, 0.3, 1.5);
    this.halyard.add(mast).scale.setScalar(scale);
    this.halyard.position
      .set(0, 1.35 * CLOTH.hoistM, -MAST.aheadM)
      .multiplyScalar(scale)
      .add(asset.masthead);
    this.group.add(this.halyard);
  }

  /** A `descentShare` of 1 lowers the ship from its pose until all of it is under water. */
  place(ship: Ship, descentShare: number): void {
    const { size, bounds } = this.asset;
    const [pitch, roll] = [degToRad(ship.pitchDeg), degToRad(ship.rollDeg)];
    const topM = Math.hypot(bounds.max.y, size.x / 2) + (size.z / 2) * Math.abs(Math.sin(pitch));
    this.group.position.copy(ship.positionM).y -= descentShare * (topM + 2 * POLE_M);
    this.group.rotation.set(pitch, degToRad(ship.yawDeg), roll);
    this.group.visible = !ship.state.sunk || this.group.position.y + topM > 0;
    this.#turrets.forEach(
      (turret, i) => (turret.rotation.y = degToRad(ship.turretTurnDeg[i] ?? 0)),
    );
    this.group.updateMatrixWorld();
  }

  inWorld(shipPointM: Vector3): Vector3 {
    return shipPointM.clone().applyMatrix4(this.group.matrixWorld);
  }

  /** A little above the masthead, for a label. */
  get top(): Vector3 {
    return this.group.position.clone().setY(this.asset.bounds.max.y + 0.06 * this.asset.size.z);
  }
}
