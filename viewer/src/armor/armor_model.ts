import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Matrix4,
  Mesh,
  Plane,
  ShaderMaterial,
  Vector3,
  type IUniform,
  type Raycaster,
  type Texture,
} from "three";

import type { v1 } from "@broadside/client";

import { thicknessRgb, UNPAINTED } from "../page/palette.js";
import type { ShipAsset } from "../scene/ship_asset.js";
import { UP, vector } from "../scene/vectors.js";
import type { Painting } from "./painting.js";

/** Finding the edges of a larger mesh would stall the page. */
const EDGE_TRIANGLES_MAX = 100_000;
const UNPAINTED_RGB = new Color(UNPAINTED.color).convertLinearToSRGB().toArray().join();

const VERTEX = /* glsl */ `
  #include <clipping_planes_pars_vertex>
  attribute vec4 shade;  // The thickness color, and the opacity in X-ray.
  uniform mat4 textureFromShip;
  varying vec4 tint;
  varying vec3 facing;
  varying vec2 onTexture;
  varying float towardGun;  // Positive if the gun sees the same side of it as the camera.

  void main() {
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    #include <clipping_planes_vertex>
    gl_Position = projectionMatrix * mvPosition;
    tint = shade;
    facing = normalMatrix * normal;
    onTexture = (textureFromShip * vec4(position, 1.0)).xy;
    towardGun = (textureFromShip * vec4(normal, 0.0)).z * dot(facing, -mvPosition.xyz);
  }
`;

const FRAGMENT = /* glsl */ `
  #include <clipping_planes_pars_fragment>
  uniform sampler2D paintTexture;
  uniform bool isPainted, isXray;
  varying vec4 tint;
  varying vec3 facing;
  varying vec2 onTexture;
  varying float towardGun;

  void main() {
    vec4 diffuseColor = tint;
    #include <clipping_planes_fragment>
    vec4 paint = texture2D(paintTexture, onTexture);
    paint.a *= step(0.0, towardGun);
    vec3 color = isPainted ? mix(vec3(${UNPAINTED_RGB}), paint.rgb, paint.a) : tint.rgb;
    float light = 0.66 + 0.38 * abs(dot(normalize(facing), vec3(-0.27, 0.53, 0.8)));
    gl_FragColor = vec4(color * light, isXray ? tint.a : 1.0);
  }
`;

export interface Pick {
  triangle: number;
  plate: v1.Plate;
  /** The name of the turret that carries it, or "hull". */
  part: string;
  pointM: Vector3;
}

function cornersOf({ armor, shipClass }: ShipAsset, turretTurnDeg: number[]): Float32Array {
  const corners = armor.cornersM.slice();
  const corner = new Vector3();
  armor.triangleTurrets.forEach((turret, triangle) => {
    const turnDeg = turretTurnDeg[turret - 1];
    if (!turnDeg) return;
    const pivot = vector(shipClass.turrets[turret - 1]?.shipPivotM);
    for (let i = 9 * triangle; i < 9 * triangle + 9; i += 3) {
      corner.fromArray(corners, i).sub(pivot).applyAxisAngle(UP, MathUtils.degToRad(turnDeg));
      corner.add(pivot).toArray(corners, i);
    }
  });
  return corners;
}

function shadesOf({ armor }: ShipAsset): Uint8Array {
  const ofPlates = armor.plates.map(({ thicknessMm }) => {
    const density = MathUtils.lerp(0.13, 0.4, MathUtils.smoothstep(thicknessMm, 30, 330));
    const shade = [...thicknessRgb(thicknessMm), 255 * density];
    return [...shade, ...shade, ...shade];
  });
  const shades = new Uint8Array(12 * armor.trianglePlates.length);
  armor.trianglePlates.forEach((plate, i) => shades.set(ofPlates[plate] ?? [], 12 * i));
  return shades;
}

/** A ship's armor in its own frame, colored by thickness. */
export class ArmorModel {
  readonly group = new Group();
  /** Geometry behind this plane is clipped. */
  readonly cut = new Plane(UP.clone(), 1e6);
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #edges: LineSegments<BufferGeometry, LineBasicMaterial>;
  readonly #uniforms = {
    paintTexture: { value: null } as IUniform<Texture | null>,
    textureFromShip: { value: new Matrix4() },
    isPainted: { value: false },
    isXray: { value: false },
  };
  #hiddenKey?: string;

  constructor(
    readonly asset: ShipAsset,
    turretTurnDeg: number[] = [],
  ) {
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(cornersOf(asset, turretTurnDeg), 3))
      .setAttribute("shade", new BufferAttribute(shadesOf(asset), 4, true));
    geometry.computeVertexNormals();
    const clippingPlanes = [this.cut];
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: this.#uniforms,
      side: DoubleSide,
      forceSinglePass: true,
      clipping: true,
      clippingPlanes,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    });
    this.#mesh = new Mesh(geometry, material);
    const lineMaterial = new LineBasicMaterial({
      transparent: true,
      depthWrite: false,
      clippingPlanes,
    });
    this.#edges = new LineSegments(new BufferGeometry(), lineMaterial);
    this.group.add(this.#mesh, this.#edges);
    this.hide([]);
    this.setXray(false);
  }

  /** Shows all but the plates of these names. */
  hide(names: string[]): void {
    if (this.#hiddenKey === JSON.stringify(names)) return;
    this.#hiddenKey = JSON.stringify(names);
    const { plates, trianglePlates } = this.asset.armor;
    const isShown = plates.map(({ name }) => !names.includes(name));
    const corners: number[] = [];
    trianglePlates.forEach(
      (plate, i) => isShown[plate] && corners.push(3 * i, 3 * i + 1, 3 * i + 2),
    );
    this.#mesh.geometry.dispose();
    this.#mesh.geometry.setIndex(corners);
    if (trianglePlates.length > EDGE_TRIANGLES_MAX) return;
    this.#edges.geometry.dispose();
    this.#edges.geometry = new EdgesGeometry(this.#mesh.geometry, 32);
  }

  setXray(isXray: boolean): void {
    this.#uniforms.isXray.value = isXray;
    Object.assign(this.#mesh.material, {
      transparent: isXray,
      depthWrite: !isXray,
      needsUpdate: true,
    });
    this.#edges.material.color.set(isXray ? "#a9d2f2" : "#cfe0ee");
    this.#edges.material.opacity = isXray ? 0.24 : 0.3;
  }

  setPainting(painting: Painting | undefined): void {
    this.#uniforms.isPainted.value = painting !== undefined;
    this.#uniforms.paintTexture.value = painting?.texture ?? null;
    if (painting) this.#uniforms.textureFromShip.value = painting.textureFromShip;
  }

  /** Returns the nearest triangle along a ray that is neither hidden nor cut away. */
  pick(raycaster: Raycaster): Pick | undefined {
    const met = raycaster
      .intersectObject(this.#mesh)
      .find(({ point }) => this.cut.distanceToPoint(point) >= 0);
    if (!met?.face) return undefined;
    const triangle = Math.floor(met.face.a / 3);
    const plate = this.asset.armor.plates[this.asset.armor.trianglePlates[triangle] ?? 0];
    const turret =
      this.asset.shipClass.turrets[(this.asset.armor.triangleTurrets[triangle] ?? 0) - 1];
    return plate && { triangle, plate, part: turret?.name ?? "hull", pointM: met.point };
  }
}
