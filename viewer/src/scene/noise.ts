import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
} from "three";

const SIZE = 256;
const WAVES = 56;

interface Wave {
  u: number;
  v: number;
  phase: number;
  height: number;
}

/** Each wave has a whole number of crests along each side, so that their sum tiles. */
function waves(crestsMin: number, crestsMax: number, falloff: number): Wave[] {
  return Array.from({ length: WAVES }, (_, i) => {
    const crests = crestsMin * (crestsMax / crestsMin) ** (i / WAVES);
    const heading = 2 * Math.PI * MathUtils.seededRandom();
    return {
      u: Math.round(crests * Math.cos(heading)),
      v: Math.round(crests * Math.sin(heading)),
      phase: Math.floor(SIZE * MathUtils.seededRandom()),
      height: (crestsMin / crests) ** falloff,
    };
  });
}

function makeNoise(): DataTexture {
  MathUtils.seededRandom(7);
  const [ripples, clouds] = [waves(3, 36, 1.25), waves(1.5, 40, 0.95)];
  const sines = Float32Array.from({ length: SIZE }, (_, i) => Math.sin((2 * Math.PI * i) / SIZE));
  const sine = ({ u, v, phase }: Wave, x: number, y: number, shift = 0): number =>
    sines[(u * x + v * y + phase + shift) & (SIZE - 1)] ?? 0;

  const bytes = new Uint8ClampedArray(4 * SIZE * SIZE);
  for (let i = 0; i < SIZE * SIZE; ++i) {
    const [x, y] = [i % SIZE, Math.floor(i / SIZE)];
    let [slopeX, slopeY, height, cloud] = [0, 0, 0, 0];
    for (const wave of ripples) {
      const slope = wave.height * sine(wave, x, y, SIZE / 4);
      slopeX += slope * wave.u;
      slopeY += slope * wave.v;
      height += wave.height * sine(wave, x, y);
    }
    for (const wave of clouds) cloud += wave.height * sine(wave, x, y);
    bytes.set([128 + 4.5 * slopeX, 128 + 4.5 * slopeY, 128 + 19 * height, 128 + 19 * cloud], 4 * i);
  }

  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIZE, SIZE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

let cached: DataTexture | undefined;

/**
 * A tiling texture. Red and green are the slopes of ripples, blue is their height, and alpha is
 * cloud.
 */
export const noise = (): DataTexture => (cached ??= makeNoise());
