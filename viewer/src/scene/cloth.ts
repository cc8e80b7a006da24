// Simulates ensigns as cloth on the GPU. Each texel is one particle, and the ensigns' grids are
// stacked in one texture. A step is a Verlet integration followed by constraint relaxation.
// Positions are in the ship's frame, relative to the top of the halyard.
import {
  DataTexture,
  FloatType,
  RGBAFormat,
  ShaderMaterial,
  Vector3,
  WebGLRenderTarget,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

export const CLOTH = { columns: 16, rows: 11, cellM: 0.4, hoistM: 4, count: 32 } as const;

/** The mast is vertical, and stands ahead of the halyard. */
export const MAST = { aheadM: 0.45, radiusM: 0.16 } as const;

const STEP_S = 1 / 60;
const STEPS_MAX = 4;
const RELAXATIONS = 6;

export const CLOTH_GLSL = /* glsl */ `
  const ivec2 GRID = ivec2(${CLOTH.columns}, ${CLOTH.rows});
  uniform highp sampler2D now;

  vec3 particle(int ensign, ivec2 cell) {
    return texelFetch(now, clamp(cell, ivec2(0), GRID - 1) + ivec2(0, ensign * GRID.y), 0).xyz;
  }

  vec3 normalAt(int ensign, ivec2 cell) {
    vec3 along = particle(ensign, cell + ivec2(1, 0)) - particle(ensign, cell - ivec2(1, 0));
    vec3 down = particle(ensign, cell + ivec2(0, 1)) - particle(ensign, cell - ivec2(0, 1));
    return normalize(cross(along, down) + vec3(1e-6, 0.0, 0.0));
  }
`;

const passOf = (body: string): string => /* glsl */ `
  ${CLOTH_GLSL}
  const float CELL = ${CLOTH.cellM}, STEP = ${STEP_S};
  uniform highp sampler2D before;
  uniform vec3 winds[${CLOTH.count}];
  uniform float timeS;

  void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int ensign = texel.y / GRID.y;
    ivec2 cell = ivec2(texel.x, texel.y % GRID.y);
    vec3 onHalyard = vec3(0.0, -CELL * float(cell.y), 0.0);
    vec3 p = particle(ensign, cell);
    ${body}
    gl_FragColor = vec4(cell.x == 0 ? onHalyard : p, 1.0);
  }
`;

const MOVE = passOf(/* glsl */ `
  vec3 velocity = (p - texelFetch(before, texel, 0).xyz) / STEP;

  // Eddies from the mast run down the cloth.
  vec3 wind = winds[ensign];
  float phase = 7.0 * timeS + float(ensign) - 0.5 * float(cell.x) + 0.2 * float(cell.y);
  wind += cross(wind, vec3(0.0, 1.0, 0.0)) * (0.3 * sin(phase) + 0.12 * sin(0.37 * phase));

  // Air pushes on the cloth's face and drags along it. Neither can do more than bring it to the
  // air's own speed, so no wind makes it unstable.
  vec3 air = wind - velocity;
  vec3 normal = normalAt(ensign, cell);
  velocity += normal * dot(normal, air) * min(2.5 * length(air) * STEP, 0.7);
  velocity += air * min((0.5 + 0.25 * length(air)) * STEP, 0.3);
  velocity.y -= 9.81 * STEP;
  p += velocity * STEP;
`);

const RELAX = passOf(/* glsl */ `
  vec3 pull = vec3(0.0);
  for (int i = 0; i < 9; ++i) {
    ivec2 offset = ivec2(i % 3, i / 3) - 1;
    if (i == 4 || cell + offset != clamp(cell + offset, ivec2(0), GRID - 1)) continue;
    vec3 toOther = particle(ensign, cell + offset) - p;
    float excess = 1.0 - CELL * length(vec2(offset)) / max(length(toOther), 1e-4);
    // Threads keep their length. Across the weave, cloth folds but does not stretch.
    pull += toOther * (offset.x * offset.y == 0 ? excess : 0.5 * max(excess, 0.0));
  }
  p += 0.3 * pull;

  // No particle gets farther from the halyard than its thread is long.
  vec3 thread = p - onHalyard;
  p = onHalyard + thread * min(CELL * float(cell.x) / max(length(thread), 1e-4), 1.0);

  const vec2 MAST = vec2(0.0, ${MAST.aheadM});
  vec2 fromMast = p.xz - MAST + vec2(1e-5, 0.0);
  p.xz = MAST + normalize(fromMast) * max(length(fromMast), ${MAST.radiusM} + 0.05);
`);

const [WIDTH, HEIGHT] = [CLOTH.columns, CLOTH.rows * CLOTH.count];

function initialParticles(): DataTexture {
  const floats = new Float32Array(4 * WIDTH * HEIGHT);
  for (let i = 0; i < WIDTH * HEIGHT; ++i) {
    const [column, row] = [i % WIDTH, Math.floor(i / WIDTH) % CLOTH.rows];
    floats.set([0.02 * Math.sin(column), -CLOTH.cellM * row, -CLOTH.cellM * column], 4 * i);
  }
  const texture = new DataTexture(floats, WIDTH, HEIGHT, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

export class Cloth {
  /** For each ensign, the air's velocity as its ship feels it. */
  readonly winds = Array.from({ length: CLOTH.count }, () => new Vector3());
  readonly #first = initialParticles();
  readonly #targets = Array.from({ length: 3 }, () => {
    const filter = this.#first.magFilter;
    const options = { type: FloatType, depthBuffer: false, minFilter: filter, magFilter: filter };
    return new WebGLRenderTarget(WIDTH, HEIGHT, options);
  });
  readonly #uniforms = {
    now: { value: this.#first } as IUniform<Texture>,
    before: { value: this.#first } as IUniform<Texture>,
    winds: { value: this.winds },
    timeS: { value: 0 },
  };
  readonly #move = this.#pass(MOVE);
  readonly #relax = this.#pass(RELAX);
  #pendingS = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** The particles, for `CLOTH_GLSL`. */
  get now(): IUniform<Texture> {
    return this.#uniforms.now;
  }

  /** Advances in fixed steps. On a GPU that cannot render to floats, the ensigns do not move. */
  advance(elapsedS: number): void {
    if (!this.renderer.extensions.has("EXT_color_buffer_float")) return;
    this.#pendingS = Math.min(this.#pendingS + elapsedS, STEPS_MAX * STEP_S);
    const { now, before, timeS } = this.#uniforms;
    for (; this.#pendingS >= STEP_S; this.#pendingS -= STEP_S) {
      timeS.value = (timeS.value + STEP_S) % 3600;
      const began = now.value;
      this.#run(this.#move);
      before.value = began;
      for (let i = 0; i < RELAXATIONS; ++i) this.#run(this.#relax);
    }
    this.renderer.setRenderTarget(null);
  }

  /** Reads one ensign's particles, row by row from the top of the halyard. It waits for the GPU. */
  read(ensign: number): Vector3[] {
    const { columns, rows } = CLOTH;
    const floats = new Float32Array(4 * columns * rows);
    const target = this.#targets.find(({ texture }) => texture === this.now.value);
    if (target)
      this.renderer.readRenderTargetPixels(target, 0, ensign * rows, columns, rows, floats);
    return Array.from({ length: columns * rows }, (_, i) => new Vector3().fromArray(floats, 4 * i));
  }

  dispose(): void {
    const materials = [this.#move.material, this.#relax.material];
    for (const held of [this.#first, ...this.#targets, ...materials]) held.dispose();
  }

  #pass(fragmentShader: string): FullScreenQuad {
    return new FullScreenQuad(new ShaderMaterial({ fragmentShader, uniforms: this.#uniforms }));
  }

  #run(pass: FullScreenQuad): void {
    const { now, before } = this.#uniforms;
    const free = this.#targets.find(({ texture }) => ![now.value, before.value].includes(texture));
    if (!free) return;
    this.renderer.setRenderTarget(free);
    pass.render(this.renderer);
    now.value = free.texture;
  }
}
