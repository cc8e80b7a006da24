import { MathUtils, MOUSE, PerspectiveCamera, type Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Scope } from "../page/scope.js";
import { UP } from "./vectors.js";

const FOV_DEG = { normal: 42, zoomed: 2 };

/** A camera that follows a ship, and that the user can orbit around it. */
export class ChaseCamera {
  readonly camera = new PerspectiveCamera(FOV_DEG.normal, 1, 1, 150_000);
  /** While this is set, the camera is zoomed in on that point. */
  zoomTargetM?: Vector3;
  readonly #controls: OrbitControls;

  constructor(surface: HTMLElement, scope: Scope) {
    this.camera.position.set(0, 900, -2500);
    this.#controls = Object.assign(new OrbitControls(this.camera, surface), {
      enablePan: false,
      enableDamping: true,
      dampingFactor: 0.2,
      rotateSpeed: 0.5,
      zoomSpeed: 2,
      minDistance: 40,
      maxDistance: 15_000,
      maxPolarAngle: MathUtils.degToRad(89),
      mouseButtons: { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.ROTATE, RIGHT: MOUSE.ROTATE },
    });
    scope.defer(() => this.#controls.dispose());
  }

  get focus(): Vector3 {
    return this.#controls.target;
  }

  /** Stops the left mouse button from orbiting until the scope closes. */
  freeLeftButton(scope: Scope): void {
    this.#controls.mouseButtons.LEFT = null;
    scope.defer(() => (this.#controls.mouseButtons.LEFT = MOUSE.ROTATE));
  }

  /** Places the camera to look over a ship of this length, along a horizontal direction. */
  frame(direction: Vector3, lengthM: number): void {
    // A narrow picture needs more distance to show the whole ship.
    const scaleM = lengthM * Math.max(1, 1.5 / this.camera.aspect);
    const back = direction
      .clone()
      .setY(0)
      .setLength(-1.15 * scaleM);
    this.camera.position.copy(this.focus).add(back).y += 0.13 * scaleM;
  }

  /** Orbits the camera. A positive angle turns the view to the left. */
  orbit(angleDeg: number): void {
    this.camera.position
      .sub(this.focus)
      .applyAxisAngle(UP, MathUtils.degToRad(angleDeg))
      .add(this.focus);
  }

  moveTo(focusM: Vector3): void {
    this.camera.position.sub(this.focus).add(focusM);
    this.focus.copy(focusM);
  }

  update(): void {
    this.#controls.update();
    if (this.zoomTargetM) this.camera.lookAt(this.zoomTargetM);
    this.camera.fov = this.zoomTargetM ? FOV_DEG.zoomed : FOV_DEG.normal;
    this.camera.near = this.#controls.getDistance() / (this.zoomTargetM ? 0.6 : 30);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}
