import { Raycaster, Vector2, type PerspectiveCamera } from "three";

import type { ScreenPoint } from "./screen_point.js";

const DRAG_PX_MIN = 4;

export function rayThrough(
  screenPoint: ScreenPoint,
  camera: PerspectiveCamera,
  over: Element,
): Raycaster {
  const raycaster = new Raycaster();
  const x = (2 * screenPoint.x) / over.clientWidth - 1;
  const y = 1 - (2 * screenPoint.y) / over.clientHeight;
  raycaster.setFromCamera(new Vector2(x, y), camera);
  return raycaster;
}

export const screenPointOfEvent = ({ offsetX, offsetY }: MouseEvent): ScreenPoint => ({
  x: offsetX,
  y: offsetY,
});

/** Calls `act` for a click that does not end a drag. */
export function onTap(element: HTMLElement, act: (screenPoint: ScreenPoint) => void): void {
  let from: ScreenPoint = { x: 0, y: 0 };
  element.addEventListener("pointerdown", (event) => (from = screenPointOfEvent(event)));
  element.addEventListener("pointerup", (event) => {
    const to = screenPointOfEvent(event);
    if (event.button === 0 && Math.hypot(to.x - from.x, to.y - from.y) < DRAG_PX_MIN) act(to);
  });
}
