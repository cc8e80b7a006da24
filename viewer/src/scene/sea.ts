import { CanvasTexture, Matrix4, Mesh, PlaneGeometry, ShaderMaterial, type Camera } from "three";

import type { MapImage } from "./map_image.js";
import { noise } from "./noise.js";
import { WEATHER_GLSL } from "./weather.js";

const VERTEX = /* glsl */ `
  uniform mat4 viewFromClip;
  varying vec3 viewRay;

  void main() {
    gl_Position = vec4(position.xy, 1.0, 1.0);
    viewRay = (viewFromClip * gl_Position).xyz * mat3(viewMatrix);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise, shallows;
  uniform float timeS, mapSideM;
  varying vec3 viewRay;
  ${WEATHER_GLSL}

  vec3 clearSky(float up) {
    vec3 blue = mix(vec3(0.50, 0.68, 0.87), vec3(0.20, 0.41, 0.74), smoothstep(0.05, 0.6, up));
    return mix(blue, HAZE, exp(-up * 11.0));
  }

  vec3 sky(vec3 ray, float cloud, float cloudToSun) {
    float toSun = max(dot(ray, SUN), 0.0);
    float glare = 0.2 * pow(toSun, 10.0) + pow(toSun, 1200.0);
    vec3 color = clearSky(ray.y) + vec3(1.0, 0.9, 0.7) * glare;
    float lit = clamp(0.72 + 3.2 * (cloud - cloudToSun) - 1.3 * (cloud - 0.6), 0.0, 1.0);
    vec3 white = mix(vec3(0.64, 0.70, 0.79), vec3(1.0, 0.99, 0.96), lit);
    return mix(color, white, 0.92 * smoothstep(0.52, 0.7, cloud) * smoothstep(0.0, 0.09, ray.y));
  }

  vec3 sea(vec3 ray, float distance_m, vec4 swell, vec4 waves, vec4 ripples, float shallow) {
    vec2 slope = 0.24 * (swell.rg - 0.5) + 0.36 * (waves.rg - 0.5) + 0.3 * (ripples.rg - 0.5);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 mirrored = reflect(ray, normal);
    float fresnel = 0.03 + 0.5 * pow(1.0 - clamp(dot(-ray, normal), 0.0, 1.0), 5.0);

    float height = 0.55 * swell.a + 0.45 * waves.b;
    vec3 water = mix(vec3(0.02, 0.15, 0.26), vec3(0.05, 0.28, 0.38), height);
    water = mix(water, vec3(0.13, 0.58, 0.58), smoothstep(0.02, 0.6, shallow));
    vec3 color = mix(water, clearSky(abs(mirrored.y) + 0.1), fresnel);
    color += vec3(1.0, 0.93, 0.78) * 0.9 * pow(max(dot(mirrored, SUN), 0.0), 260.0);

    float caps = smoothstep(0.80, 0.92, 0.4 * swell.b + 0.45 * waves.b + 0.3 * ripples.a);
    float surf = smoothstep(0.62, 0.95, shallow + 0.5 * (waves.a - 0.5));
    color = mix(color, vec3(0.9, 0.95, 0.97), max(0.5 * caps, 0.7 * surf));
    return mix(HAZE, color, mix(transmittance(distance_m), exp(-distance_m / 60000.0), 0.6));
  }

  // Textures are read outside of the branch, where their derivatives are defined.
  void main() {
    vec3 ray = normalize(viewRay);
    bool isSea = ray.y < 0.0;
    float distance_m = cameraPosition.y / max(-ray.y, 1e-5);
    vec2 at = cameraPosition.xz + ray.xz * distance_m;
    vec2 overhead = 0.09 * ray.xz / (abs(ray.y) + 0.09) + timeS * 0.0004;
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

    vec4 large = texture2D(noise, isSea ? at / 1130.0 + timeS * vec2(0.003, 0.001) : overhead);
    vec4 middle = texture2D(noise, isSea ? TURN * at / 247.0 - timeS * 0.009
                                         : overhead + 0.008 * SUN.xz);
    vec4 small = texture2D(noise, at * TURN / 47.0 + timeS * vec2(0.02, -0.013));
    float shallow = texture2D(shallows, 0.5 + vec2(at.x, -at.y) / mapSideM).a;
    shallow *= step(max(abs(at.x), abs(at.y)), mapSideM / 2.0);

    gl_FragColor = vec4(isSea ? sea(ray, distance_m, large, middle, small, shallow)
                              : sky(ray, large.a, middle.a), 1.0);
  }
`;

/** Draws the sea and the sky as one full-screen backdrop, which writes no depth. */
export class Sea {
  readonly mesh: Mesh;
  readonly #timeS = { value: 0 };
  readonly #viewFromClip = { value: new Matrix4() };

  constructor(mapImage: MapImage) {
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthWrite: false,
      depthTest: false,
      uniforms: {
        noise: { value: noise() },
        shallows: { value: new CanvasTexture(mapImage.shallows) },
        mapSideM: { value: mapImage.sideM },
        timeS: this.#timeS,
        viewFromClip: this.#viewFromClip,
      },
    });
    this.mesh = new Mesh(new PlaneGeometry(2, 2), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = -1;
  }

  update(timeS: number, camera: Camera): void {
    this.#timeS.value = timeS;
    this.#viewFromClip.value.copy(camera.projectionMatrixInverse);
  }
}
