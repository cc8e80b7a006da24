// The lighting, haze and wind that the sea scene shares. They are visual only, and do not affect
// shells.
import {
  Color,
  DirectionalLight,
  FogExp2,
  HemisphereLight,
  Plane,
  Vector3,
  type Scene,
} from "three";

/** The direction to the sun. */
const SUN = new Vector3(-0.8, 0.52, -0.2).normalize();
const HAZE = [0.76, 0.83, 0.88] as const;
const HAZE_M = 19_000;

export const BREEZE_MPS = new Vector3(2.6, 0, 1.5);

/** The sea writes no depth, so objects are clipped at this plane. */
export const SEA_LEVEL = new Plane(new Vector3(0, 1, 0), 0);

/** The viewer's own shaders work in sRGB throughout. */
export const WEATHER_GLSL = /* glsl */ `
  const vec3 SUN = vec3(${SUN.toArray().join()});
  const vec3 HAZE = vec3(${HAZE.join()});

  float transmittance(float distance_m) {
    return exp(-pow(distance_m / ${HAZE_M}.0, 2.0));
  }
`;

/**
 * The lights and fog for three.js's own materials. Only objects near the camera's focus cast
 * shadows.
 */
export class Daylight {
  readonly #sun = new DirectionalLight("#fff1dc", 3.1);

  constructor(scene: Scene) {
    const reachM = 170;
    const shadow = this.#sun.shadow;
    Object.assign(shadow.camera, { left: -reachM, right: reachM, bottom: -reachM, top: reachM });
    shadow.camera.far = 4 * reachM;
    shadow.mapSize.setScalar(2048);
    shadow.normalBias = 0.3;
    shadow.bias = -0.0012;
    this.#sun.castShadow = true;
    const fill = new DirectionalLight("#cfe2f7", 1.1);
    fill.position.set(0.6, 0.15, 0.8);
    scene.add(this.#sun, this.#sun.target, fill, new HemisphereLight("#cfe2f7", "#2c4a60", 1.4));
    scene.fog = new FogExp2(new Color(...HAZE).convertSRGBToLinear(), 1 / HAZE_M);
  }

  focusOn(pointM: Vector3): void {
    this.#sun.target.position.copy(pointM);
    this.#sun.position.copy(pointM).addScaledVector(SUN, this.#sun.shadow.camera.far / 2);
  }

  dispose(): void {
    this.#sun.dispose();
  }
}
