import type { Point } from "@broadside/client";
import {
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from "three";

import { noise } from "./noise.js";
import { WEATHER_GLSL } from "./weather.js";

const SPRITES_MAX = 12_000;
const FLOATS = 16;

export type Rgb = readonly [number, number, number];

export interface SpriteStyle {
  rgb: Rgb;
  /** 0 is alpha blending, as for smoke, and 1 is additive blending, as for fire. */
  glow: number;
  /** How much noise breaks up the edge, from 0 to 1. */
  ragged: number;
  /** The smallest radius on screen, as a share of the viewport's height. */
  shareMin: number;
}

const VERTEX = /* glsl */ `
  attribute vec4 tail;  // w is the radius.
  attribute vec4 head;  // w is the seed.
  attribute vec4 tint;  // a is the opacity.
  attribute vec3 style;  // The glow, the raggedness and the smallest radius.
  varying vec4 color;
  varying vec2 corner, patchAt;
  varying float heightM, ragged;
  ${WEATHER_GLSL}

  void main() {
    vec3 a = (viewMatrix * vec4(tail.xyz, 1.0)).xyz;
    vec3 b = (viewMatrix * vec4(head.xyz, 1.0)).xyz;
    vec2 along = a.xy * b.z - b.xy * a.z;
    along = tail.xyz == head.xyz || along == vec2(0.0) ? vec2(0.0, 1.0) : normalize(along);
    vec3 seen = position.y < 0.0 ? a : b;
    float radius = max(tail.w, style.z * 2.0 * abs(seen.z) / projectionMatrix[1][1]);
    seen.xy += radius * (along * position.y + vec2(along.y, -along.x) * position.x);
    gl_Position = projectionMatrix * vec4(seen, 1.0);

    float clear = transmittance(length(seen));
    color = vec4(mix(HAZE, tint.rgb, max(clear, style.x)), 1.0 - style.x) * tint.a;
    corner = position.xy;
    patchAt = 0.13 * position.xy + head.w * vec2(0.37, 0.61);
    heightM = (seen * mat3(viewMatrix)).y + cameraPosition.y;
    ragged = style.y;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  varying vec4 color;
  varying vec2 corner, patchAt;
  varying float heightM, ragged;

  void main() {
    vec4 lumps = texture2D(noise, patchAt) - 0.5;
    float body = 1.0 - dot(corner, corner);
    float cover = smoothstep(0.0, 1.0, body * (1.0 + ragged * (2.2 * lumps.a + lumps.b - 0.15)));
    if (body <= 0.0 || heightM < 0.0) discard;
    gl_FragColor = color * cover * smoothstep(0.0, 0.5 + ragged * (3.0 + 5.0 * lumps.b), heightM);
    gl_FragColor.rgb *= 1.0 + ragged * (0.12 * corner.y + 0.3 * lumps.g);
  }
`;

/** Draws camera-facing blobs and streaks in one draw call. They are rebuilt for each frame. */
export class Sprites {
  readonly mesh: Mesh;
  readonly #geometry = new InstancedBufferGeometry();
  readonly #buffer = new InstancedInterleavedBuffer(new Float32Array(FLOATS * SPRITES_MAX), FLOATS);

  constructor() {
    const square = new PlaneGeometry(2, 2);
    this.#geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    this.#buffer.setUsage(DynamicDrawUsage);
    ["tail", "head", "tint", "style"].forEach((name, i) => {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * i));
    });
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      uniforms: { noise: { value: noise() } },
    });
    this.mesh = new Mesh(this.#geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
    this.#geometry.instanceCount = 0;
  }

  /** Replaces all sprites with those that `add` adds. */
  redraw(add: () => void): void {
    this.#geometry.instanceCount = 0;
    add();
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, FLOATS * Math.max(this.#geometry.instanceCount, 1));
    this.#buffer.needsUpdate = true;
  }

  blob(style: SpriteStyle, at: Point, radiusM: number, opacity: number, seed = 0): void {
    this.streak(style, at, at, radiusM, opacity, seed);
  }

  streak(
    style: SpriteStyle,
    from: Point,
    to: Point,
    radiusM: number,
    opacity: number,
    seed = 0,
  ): void {
    if (opacity <= 0 || this.#geometry.instanceCount === SPRITES_MAX) return;
    const at = FLOATS * this.#geometry.instanceCount++;
    const floats = this.#buffer.array;
    floats.set([from.x, from.y, from.z, radiusM, to.x, to.y, to.z, seed % 97], at);
    floats.set(
      [...style.rgb, Math.min(opacity, 1), style.glow, style.ragged, style.shareMin],
      at + 8,
    );
  }
}
