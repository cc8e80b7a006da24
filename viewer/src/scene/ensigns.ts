import {
  Color,
  DoubleSide,
  InstancedMesh,
  PlaneGeometry,
  Quaternion,
  ShaderMaterial,
  type Vector3,
  type WebGLRenderer,
} from "three";

import { teamOf } from "../page/palette.js";
import { Cloth, CLOTH, CLOTH_GLSL } from "./cloth.js";
import type { ShipModel } from "./ship_model.js";
import { BREEZE_MPS, WEATHER_GLSL } from "./weather.js";

/** Beyond this distance, an ensign is smaller than about two pixels. */
const SEEN_M_MAX = 4000;

const VERTEX = /* glsl */ `
  ${CLOTH_GLSL}
  varying vec3 color, facing;
  varying vec2 fromMiddle;
  varying float heightM;

  void main() {
    ivec2 cell = ivec2(round(uv * vec2(GRID - 1)));
    vec4 point = instanceMatrix * vec4(particle(gl_InstanceID, cell), 1.0);
    gl_Position = projectionMatrix * viewMatrix * point;
    color = instanceColor;
    facing = mat3(instanceMatrix) * normalAt(gl_InstanceID, cell);
    fromMiddle = (uv - 0.5) * vec2(GRID - 1) / float(GRID.y - 1);
    heightM = point.y;
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec3 color, facing;
  varying vec2 fromMiddle;
  varying float heightM;
  ${WEATHER_GLSL}

  void main() {
    if (heightM < 0.0) discard;
    float stripe = 1.0 - smoothstep(0.08, 0.1, abs(fromMiddle.y));
    float light = 0.66 + 0.42 * abs(dot(normalize(facing), SUN));
    gl_FragColor = vec4(mix(color, vec3(0.97), stripe) * light, 1.0);
  }
`;

export interface EnsignShip {
  model: ShipModel;
  velocityMps: Vector3;
}

/** The ensigns of the ships that are near the camera. */
export class Ensigns {
  readonly mesh: InstancedMesh;
  readonly #cloth: Cloth;

  constructor(renderer: WebGLRenderer) {
    this.#cloth = new Cloth(renderer);
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: DoubleSide,
      uniforms: { now: this.#cloth.now },
    });
    const grid = new PlaneGeometry(1, 1, CLOTH.columns - 1, CLOTH.rows - 1);
    this.mesh = new InstancedMesh(grid, material, CLOTH.count);
    this.mesh.setColorAt(0, new Color());
    this.mesh.frustumCulled = false;
  }

  update(ships: EnsignShip[], cameraM: Vector3, elapsedS: number): void {
    const distanceM = ({ model }: EnsignShip): number => model.group.position.distanceTo(cameraM);
    const cutM = Math.min(
      ships.map(distanceM).sort((a, b) => a - b)[CLOTH.count] ?? Infinity,
      SEEN_M_MAX,
    );
    const near = ships.filter((ship) => distanceM(ship) < cutM);
    near.forEach(({ model, velocityMps }, i) => {
      const shipFromWorld = new Quaternion().copy(model.group.quaternion).invert();
      this.#cloth.winds[i]?.subVectors(BREEZE_MPS, velocityMps).applyQuaternion(shipFromWorld);
      this.mesh.setMatrixAt(i, model.halyard.matrixWorld);
      this.mesh.setColorAt(i, new Color(teamOf(model.team).color).convertLinearToSRGB());
    });
    this.mesh.count = near.length;
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
    if (near.length > 0) this.#cloth.advance(elapsedS);
  }

  dispose(): void {
    this.#cloth.dispose();
    this.mesh.dispose();
  }
}
