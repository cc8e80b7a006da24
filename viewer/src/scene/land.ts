import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, ShaderMaterial } from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

import { noise } from "./noise.js";
import { WEATHER_GLSL } from "./weather.js";

const VERTEX = /* glsl */ `
  varying vec3 point, smoothNormal;

  void main() {
    point = position;
    smoothNormal = normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  varying vec3 point, smoothNormal;
  ${WEATHER_GLSL}

  void main() {
    vec4 coarse = texture2D(noise, point.xz / 1700.0);
    vec4 fine = texture2D(noise, point.xz / 310.0);
    if (point.y < 0.0) discard;
    vec2 bumps = 0.9 * (coarse.rg - 0.5) + 0.6 * (fine.rg - 0.5);
    vec3 normal = normalize(smoothNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    normal = normalize(normal - vec3(bumps.x, 0.0, bumps.y));

    vec3 color = mix(vec3(0.16, 0.29, 0.15), vec3(0.42, 0.48, 0.25), 0.6 * coarse.a + 0.4 * fine.a);
    color = mix(color, vec3(0.50, 0.47, 0.43), 1.0 - smoothstep(0.68, 0.82, normal.y));
    float aboveBeach = smoothstep(2.0, 9.0, point.y - 6.0 * (fine.a - 0.5));
    color = mix(vec3(0.82, 0.76, 0.60), color, aboveBeach);
    color *= vec3(0.46, 0.53, 0.64) + vec3(0.78, 0.70, 0.55) * max(dot(normal, SUN), 0.0);
    color = mix(HAZE, color, 0.93 * transmittance(1.3 * distance(point, cameraPosition)));
    gl_FragColor = vec4(color, 1.0);
  }
`;

/** Draws the server's terrain triangles, shaded as sand, scrub and rock. */
export function makeLand(cornersM: Float32Array): Mesh {
  const loose = new BufferGeometry().setAttribute("position", new BufferAttribute(cornersM, 3));
  const geometry = mergeVertices(loose, 0.01);
  geometry.computeVertexNormals();
  const material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    uniforms: { noise: { value: noise() } },
  });
  return new Mesh(geometry, material);
}
