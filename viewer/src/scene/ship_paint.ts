import { DoubleSide, MeshLambertMaterial } from "three";

import { noise } from "./noise.js";
import { SEA_LEVEL } from "./weather.js";

// Armor meshes have no textures, so weathering and the waterline stripe are computed from the
// position.
const WEATHERING = /* glsl */ `
  #include <color_fragment>
  float upright = 1.0 - smoothstep(0.5, 0.9, abs(shipNormal.y));
  vec2 streaks = vec2((shipPoint.x + shipPoint.z) / 45.0, shipPoint.y / 300.0);
  vec2 grain = vec2(shipPoint.x / 14.0, shipPoint.z / 400.0);
  diffuseColor.rgb *= 0.74 + 0.52 * texture2D(noise, mix(grain, streaks, upright)).a;
  diffuseColor.rgb *= 1.0 - 0.35 * upright * exp(-max(shipPoint.y, 0.0) / 5.0);
  diffuseColor.rgb = mix(vec3(0.012), diffuseColor.rgb, smoothstep(0.8, 1.0, shipPoint.y));
  const vec3 ANTIFOULING = vec3(0.2, 0.03, 0.02);
  diffuseColor.rgb = mix(ANTIFOULING, diffuseColor.rgb, smoothstep(-0.7, -0.5, shipPoint.y));
`;

const VARYINGS = "varying vec3 shipPoint, shipNormal;\n";

export const PAINT = new MeshLambertMaterial({
  vertexColors: true,
  side: DoubleSide,
  clippingPlanes: [SEA_LEVEL],
  clipShadows: true,
});

PAINT.onBeforeCompile = (shader) => {
  shader.uniforms.noise = { value: noise() };
  shader.vertexShader =
    VARYINGS +
    shader.vertexShader.replace(
      "#include <color_vertex>",
      "$&\nshipPoint = position; shipNormal = normal;",
    );
  shader.fragmentShader =
    `${VARYINGS}uniform sampler2D noise;\n` +
    shader.fragmentShader.replace("#include <color_fragment>", WEATHERING);
};

export const MAST_PAINT = new MeshLambertMaterial({
  color: "#59626b",
  clippingPlanes: [SEA_LEVEL],
});
