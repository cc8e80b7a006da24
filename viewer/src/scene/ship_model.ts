import type { Ship } from "@broadside/client";
import { CylinderGeometry, Group, MathUtils, Mesh, Vector3 } from "three";

import { CLOTH, MAST } from "./cloth.js";
import { vector, type ShipAsset } from "./ship_asset.js";
import { MAST_PAINT, PAINT } from "./ship_paint.js";

const { degToRad, smoothstep, clamp } = MathUtils;

/** The length of the sinking animation. The server leaves a sunk ship where it was. */
export const SINKING_S = 22;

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

  /** `sunkForS` is 0 while it floats. */
  place(ship: Ship, sunkForS: number): void {
    const sunk = smoothstep(sunkForS, 0, SINKING_S);
    const side = ship.state.shipId % 2 === 0 ? 1 : -1;
    const { size } = this.asset;
    this.group.visible = sunkForS < SINKING_S;
    this.group.position.copy(ship.positionM).y -= sunk ** 2 * (size.y + 0.2 * size.z);
    this.group.rotation.set(
      degToRad(ship.pitchDeg - 18 * sunk),
      degToRad(ship.yawDeg),
      degToRad(ship.rollDeg + 55 * side * smoothstep(sunkForS, 0, 0.7 * SINKING_S)),
    );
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
