import type { PerspectiveCamera, Vector3 } from "three";

export interface ScreenPoint {
  x: number;
  y: number;
}

/** Projects a point to pixels from the element's corner. Returns undefined if it is off screen. */
export function screenPointOf(
  point: Vector3,
  camera: PerspectiveCamera,
  over: Element,
): ScreenPoint | undefined {
  const { x, y, z } = point.clone().project(camera);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
  return { x: ((1 + x) / 2) * over.clientWidth, y: ((1 - y) / 2) * over.clientHeight };
}

export function placeAt(element: HTMLElement, screenPoint: ScreenPoint | undefined): void {
  element.style.visibility = screenPoint ? "" : "hidden";
  if (screenPoint)
    element.style.translate = `${screenPoint.x.toFixed(1)}px ${screenPoint.y.toFixed(1)}px`;
}
