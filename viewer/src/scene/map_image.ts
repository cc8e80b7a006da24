import type { v1 } from "@broadside/client";

import { el } from "../page/dom.js";

const SIZE_PX = 1024;
const ENDLESS_SEA_M = 30_000;
const LAND_COLOR = "#7d8f72";

/** A top-down image of a square around the origin, with +X to the right and +Z down. */
export interface MapImage {
  sideM: number;
  /** An endless sea has no land and no borders. */
  isEndless: boolean;
  /** Opaque where there is land. */
  land: HTMLCanvasElement;
  /** Its alpha fades from the shore to the deep. */
  shallows: HTMLCanvasElement;
}

/** Returns the x and z of the corners of a triangle's part above the water. */
function dryPart(corners: Float32Array): [number, number][] {
  const dry: [number, number][] = [];
  for (let i = 0; i < 9; i += 3) {
    const [ax = 0, ay = 0, az = 0] = corners.subarray(i);
    const [bx = 0, by = 0, bz = 0] = corners.subarray((i + 3) % 9);
    const share = ay / (ay - by);
    if (ay > 0) dry.push([ax, az]);
    if (ay > 0 !== by > 0) dry.push([ax + (bx - ax) * share, az + (bz - az) * share]);
  }
  return dry;
}

function picture(draw: (context: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = el("canvas", { width: SIZE_PX, height: SIZE_PX });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) draw(context);
  return canvas;
}

export function drawMapImage(map: v1.Map | undefined, landM: Float32Array): MapImage {
  const sideM = map ? Math.max(map.sizeXM, map.sizeZM) : ENDLESS_SEA_M;
  const land = picture((context) => {
    context.setTransform(SIZE_PX / sideM, 0, 0, SIZE_PX / sideM, SIZE_PX / 2, SIZE_PX / 2);
    context.fillStyle = context.strokeStyle = LAND_COLOR;
    context.lineWidth = sideM / SIZE_PX;
    context.lineJoin = "round";
    for (let i = 0; i < landM.length; i += 9) {
      context.beginPath();
      for (const [x, z] of dryPart(landM.subarray(i, i + 9))) context.lineTo(x, z);
      context.closePath();
      context.fill();
      context.stroke();
    }
  });
  const shallows = picture((context) => {
    context.shadowColor = "white";
    context.shadowBlur = (220 * SIZE_PX) / sideM;
    context.drawImage(land, 0, 0);
  });
  return { sideM, isEndless: !map, land, shallows };
}
