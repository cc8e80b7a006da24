import { worldFromShip, type Timeline } from "@broadside/client";
import { DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";

import { noise } from "./noise.js";
import type { ShipAsset } from "./ship_asset.js";
import { WEATHER_GLSL } from "./weather.js";

const ROWS = 20;
const ROW_S = 2;
const FULL_WAKE_MPS = 14;

const VERTEX = /* glsl */ `
  varying vec3 point;
  varying vec2 track;  // Meters from the middle of the track, and from the bow along it.
  varying vec2 strength;  // x follows the ship's speed there, and y also fades with age.

  void main() {
    point = position;
    track = uv;
    strength = normal.xy;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  uniform float lengthM, beamM, opacity;
  varying vec3 point;
  varying vec2 track, strength;
  ${WEATHER_GLSL}

  void main() {
    float froth = 0.7 * texture2D(noise, point.xz / 83.0).a
        + 0.7 * texture2D(noise, point.xz / 29.0).b - 0.2;
    float along = track.y / lengthM;
    float off = abs(track.x) / beamM;
    float hull = 0.5 * smoothstep(-0.08, 0.5, along) * (1.0 - 0.6 * smoothstep(0.68, 1.04, along));
    float begun = smoothstep(0.0, 0.03, along);

    float side = (1.0 - smoothstep(0.0, 0.2 + 0.16 * along, off - hull))
        * (1.0 - smoothstep(0.95, 1.3, along));
    float screws = smoothstep(0.9, 1.0, along) * (1.0 - smoothstep(0.1, 0.5 + 0.25 * along, off))
        * strength.y;
    float bowWave = (1.0 - smoothstep(0.0, 0.1 + 0.32 * along, abs(off - 0.08 - 1.35 * along)))
        * (1.0 - smoothstep(0.0, 1.5, along));
    float churn = begun * strength.x * max(max(0.85 * side, 0.72 * screws), 0.8 * bowWave);
    float foam = smoothstep(-0.1, 0.65, churn * 1.2 - froth) * min(4.0 * churn, 1.0);

    float shade = 0.45 * begun * (1.0 - smoothstep(0.0, 0.45, off - hull))
        * (1.0 - smoothstep(0.96, 1.04, along));
    vec4 color = vec4(0.0, 0.02, 0.04, 1.0) * shade;
    color = mix(color, vec4(0.3, 0.62, 0.68, 1.0), 0.45 * churn);
    color = mix(color, vec4(0.94, 0.97, 0.99, 1.0), 0.9 * foam);
    gl_FragColor = color * opacity * transmittance(distance(point, cameraPosition));
  }
`;

/** Foam and shade on the water: along a ship's sides, and back over the track that it sailed. */
export class Wake {
  readonly mesh: Mesh<PlaneGeometry, ShaderMaterial>;
  readonly #opacity = { value: 1 };

  constructor(
    private readonly shipId: number,
    private readonly asset: ShipAsset,
  ) {
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      uniforms: {
        noise: { value: noise() },
        lengthM: { value: asset.size.z },
        beamM: { value: asset.size.x },
        opacity: this.#opacity,
      },
    });
    this.mesh = new Mesh(new PlaneGeometry(1, 1, 1, ROWS - 1), material);
    this.mesh.frustumCulled = false;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  update(timeline: Timeline, timeS: number, opacity: number): void {
    this.#opacity.value = opacity;
    const { geometry } = this.mesh;
    const attributes = ["position", "uv", "normal"].map((name) => geometry.getAttribute(name));
    const [points, tracks, strengths] = attributes;
    const { min, max } = this.asset.bounds;
    const [middle, across] = [new Vector3(), new Vector3()];
    let [alongM, strength] = [0, 0];

    // Row 0 is at the bow, row 1 is at the stern, and the others are at the stern's earlier
    // positions.
    for (let row = 0; row < ROWS; ++row) {
      const thenS = timeS - Math.max(row - 1, 0) * ROW_S;
      const ship = timeline.shipAt(this.shipId, Math.max(thenS, timeline.startS));
      if (ship) {
        const { vxMps, vzMps } = ship.state;
        const unknownS = Math.max(timeline.startS - thenS, 0);
        const { x, z } = worldFromShip(ship, { x: 0, y: 0, z: row === 0 ? max.z : min.z });
        const next = new Vector3(x - vxMps * unknownS, 0, z - vzMps * unknownS);
        const yaw = (ship.yawDeg * Math.PI) / 180;
        if (row > 0) alongM += next.distanceTo(middle);
        middle.copy(next);
        across.set(Math.cos(yaw), 0, -Math.sin(yaw));
        strength = Math.min((vxMps * Math.sin(yaw) + vzMps * Math.cos(yaw)) / FULL_WAKE_MPS, 1);
      }
      const freshness = ship ? 1 - (row / (ROWS - 1)) ** 1.5 : 0;
      [-1, 1].forEach((side, i) => {
        const offM = side * 2.6 * this.asset.size.x;
        points?.setXYZ(2 * row + i, middle.x + across.x * offM, 0, middle.z + across.z * offM);
        tracks?.setXY(2 * row + i, offM, alongM);
        strengths?.setXY(2 * row + i, Math.max(strength, 0.3), freshness * Math.max(strength, 0));
      });
    }
    for (const attribute of attributes) attribute.needsUpdate = true;
  }
}
