import type { Armor, v1 } from "@broadside/client";
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  Raycaster,
  Triangle,
  Vector3,
} from "three";

import { teamOf } from "../page/palette.js";
import { vector } from "./vectors.js";

const STEEL = new Color("#929ea9");
const DARK_STEEL = new Color("#5d6770");
const PLANKS = new Color("#b5a07e");
const SOOT = new Color("#25282c");

/** A ship class with its armor, and the geometry that is derived from that for drawing. */
export class ShipAsset {
  readonly bounds: Box3;
  readonly size: Vector3;
  /** The highest point of the hull. */
  readonly masthead = new Vector3(0, -Infinity, 0);
  readonly #parts = new Map<number, BufferGeometry[]>();
  readonly #firePoints = new Map<number, Vector3>();

  constructor(
    readonly shipClass: v1.ShipClass,
    readonly armor: Armor,
  ) {
    this.bounds = new Box3(vector(shipClass.shipMinM), vector(shipClass.shipMaxM));
    this.size = this.bounds.getSize(new Vector3());
    const corner = new Vector3();
    for (let i = 0; i < armor.cornersM.length; i += 3) {
      const isOnHull = armor.triangleTurrets[Math.floor(i / 9)] === 0;
      corner.fromArray(armor.cornersM, i);
      if (isOnHull && corner.y > this.masthead.y) this.masthead.copy(corner);
    }
  }

  /**
   * Returns the hull and then each turret, in the ship's frame. Turret roofs have the team's color.
   */
  partsFor(team: number): BufferGeometry[] {
    const parts = this.#parts.get(team) ?? this.#paint(new Color(teamOf(team).color));
    this.#parts.set(team, parts);
    return parts;
  }

  /** Returns where a compartment's fire is drawn: on the topmost surface above its center. */
  firePointOf(compartment: number): Vector3 {
    let firePoint = this.#firePoints.get(compartment);
    if (firePoint) return firePoint;
    const middle = vector(this.shipClass.compartments[compartment]?.shipCenterM);
    const down = new Raycaster(middle.clone().setY(this.bounds.max.y + 1), new Vector3(0, -1, 0));
    const hull = new Mesh(this.partsFor(0)[0], new MeshBasicMaterial({ side: DoubleSide }));
    firePoint = down.intersectObject(hull)[0]?.point ?? middle;
    firePoint.y = Math.max(Math.min(firePoint.y, 0.4 * this.bounds.max.y), middle.y);
    this.#firePoints.set(compartment, firePoint);
    return firePoint;
  }

  dispose(): void {
    for (const part of [...this.#parts.values()].flat()) part.dispose();
  }

  #paint(teamColor: Color): BufferGeometry[] {
    const { cornersM, trianglePlates, triangleTurrets, plates } = this.armor;
    const parts = Array.from({ length: 1 + this.shipClass.turrets.length }, () => ({
      corners: [] as number[],
      colors: [] as number[],
    }));
    const [triangle, normal] = [new Triangle(), new Vector3()];
    const corners = new BufferAttribute(cornersM, 3);
    triangleTurrets.forEach((turret, i) => {
      triangle.setFromAttributeAndIndices(corners, 3 * i, 3 * i + 1, 3 * i + 2).getNormal(normal);
      const name = plates[trianglePlates[i] ?? 0]?.name ?? "";
      let color = /barrel/i.test(name) ? DARK_STEEL : STEEL;
      if (Math.abs(normal.y) > 0.9 && color === STEEL) {
        if (turret > 0) color = teamColor;
        else if (/funnel/i.test(name)) color = SOOT;
        else color = /deck|bow|stern/i.test(name) ? PLANKS : DARK_STEEL;
      }
      parts[turret]?.corners.push(...cornersM.subarray(9 * i, 9 * i + 9));
      parts[turret]?.colors.push(...color, ...color, ...color);
    });
    return parts.map(({ corners, colors }) => {
      const geometry = new BufferGeometry()
        .setAttribute("position", new BufferAttribute(Float32Array.from(corners), 3))
        .setAttribute("color", new BufferAttribute(Float32Array.from(colors), 3));
      geometry.computeVertexNormals();
      return geometry;
    });
  }
}
