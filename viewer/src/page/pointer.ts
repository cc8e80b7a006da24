import { Raycaster, Vector2, type PerspectiveCamera } from "three";

import type { Spot } from "./stage.js";

const DRAG_PX_MIN = 4;

export function rayThrough(spot: Spot, camera: PerspectiveCamera, over: Element): Raycaster {
  const raycaster = new Raycaster();
  const x = (2 * spot.x) / over.clientWidth - 1;
  const y = 1 - (2 * spot.y) / over.clientHeight;
  raycaster.setFromCamera(new Vector2(x, y), camera);
  return raycaster;
}

export const spotOfEvent = ({ offsetX, offsetY }: MouseEvent): Spot => ({ x: offsetX, y: offsetY });

/** A click that is not the end of a drag. */
export function onTap(element: HTMLElement, act: (spot: Spot) => void): void {
  let from: Spot = { x: 0, y: 0 };
  element.addEventListener("pointerdown", (event) => (from = spotOfEvent(event)));
  element.addEventListener("pointerup", (event) => {
    const to = spotOfEvent(event);
    if (event.button === 0 && Math.hypot(to.x - from.x, to.y - from.y) < DRAG_PX_MIN) act(to);
  });
}
