import { Color, GridHelper, MathUtils, PerspectiveCamera, Scene, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { el } from "../page/dom.js";
import { rayThrough } from "../page/pointer.js";
import type { Scope } from "../page/scope.js";
import { dispose, type View } from "../page/canvas_host.js";
import type { ScreenPoint } from "../page/screen_point.js";
import type { ArmorModel, Pick } from "./armor_model.js";
import type { Trace } from "./trace.js";
import { TraceModel } from "./trace_model.js";

import "./armor.css";

const { degToRad, radToDeg } = MathUtils;

export const CUT_AXES = ["x", "y", "z"] as const;

/**
 * A cutaway perpendicular to a ship's axis. It removes `share` of the ship, from the camera's side.
 */
export interface Cut {
  axis: (typeof CUT_AXES)[number];
  share: number;
}

/** Where the camera is, relative to the point that it looks at. */
export interface CameraPose {
  /** Measured as the gun's angle is: 0 sees the starboard side, and 90 the bow. */
  bearingDeg: number;
  downDeg: number;
  distanceM: number;
  atM: Vector3;
}

/** Shows one ship's armor and a shell's path, with an orbit camera. */
export class ArmorView implements View {
  readonly surface = el("div", "surface");
  readonly viewport = el("div", "viewport", this.surface);
  readonly element = el("div", "view armor", this.viewport);
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(26, 1, 1, 20_000);
  readonly #controls = new OrbitControls(this.camera, this.surface);
  readonly #waterline = new GridHelper(320, 32, "#22364a", "#152331");
  /** Called when the user drags or zooms the camera. */
  onUserMove?: () => void;
  #isUserMoving = false;
  #model?: ArmorModel;
  #trace?: TraceModel;
  #cut?: Cut;
  #isStale = true;

  constructor(scope: Scope) {
    this.scene.background = new Color("#0d1823");
    this.#waterline.material.depthWrite = false;
    this.#waterline.renderOrder = -1;
    this.scene.add(this.#waterline);
    Object.assign(this.#controls, { zoomToCursor: true, minDistance: 5, maxDistance: 5000 });
    this.#controls.addEventListener("start", () => (this.#isUserMoving = true));
    this.#controls.addEventListener("end", () => (this.#isUserMoving = false));
    this.#controls.addEventListener("change", () => {
      this.redraw();
      if (this.#isUserMoving) this.onUserMove?.();
    });
    scope.defer(() => this.#controls.dispose());
  }

  get pose(): CameraPose {
    const { x, z } = this.camera.position.clone().sub(this.#controls.target);
    return {
      bearingDeg: radToDeg(Math.atan2(z, -x)),
      downDeg: 90 - radToDeg(this.#controls.getPolarAngle()),
      distanceM: this.#controls.getDistance(),
      atM: this.#controls.target.clone(),
    };
  }

  /** Moves the camera. What is not given stays as it is. */
  look(to: Partial<CameraPose>): void {
    const { bearingDeg, downDeg, distanceM } = { ...this.pose, ...to };
    const atM = to.atM ?? this.#controls.target;
    this.#controls.target.copy(atM);
    this.camera.position
      .setFromSphericalCoords(distanceM, degToRad(90 - downDeg), degToRad(bearingDeg - 90))
      .add(atM);
    this.#controls.update();
  }

  /** Moves close to the first hit, on the shell's side but at an angle that shows its path. */
  lookAcross({ approach, steps }: Trace): void {
    if (!this.#model) return;
    const { bounds, size } = this.#model.asset;
    const first = steps.find(({ pointM }) => pointM && bounds.distanceToPoint(pointM) < 0.5);
    // If the approach is unknown, the camera stands on the side that was hit.
    const towardX = approach.length() > 0 ? approach.x : -(first?.pointM?.x ?? 0);
    const fromDeg = radToDeg(Math.atan2(-approach.z, towardX));
    const isEndOn = Math.abs(approach.z) > Math.abs(approach.x);
    const side = Math.sin(degToRad(2 * fromDeg)) > 0 === isEndOn ? -1 : 1;
    const distanceM = this.#distanceToFit(size.z, 2.6);
    this.look({ bearingDeg: fromDeg + 48 * side, atM: first?.pointM, distanceM, downDeg: 18 });
  }

  /** Shows the whole ship. */
  lookFrom(angleDeg: number): void {
    if (!this.#model) return;
    const { bounds, size } = this.#model.asset;
    const atM = bounds.getCenter(new Vector3()).setY(0.15 * size.y);
    this.look({
      bearingDeg: angleDeg,
      atM,
      distanceM: this.#distanceToFit(size.length(), 0.9),
      downDeg: 16,
    });
  }

  setModel(model: ArmorModel | undefined): void {
    this.#remove(this.#model);
    this.#model = model;
    if (model) this.scene.add(model.group);
    this.redraw();
  }

  setTrace(trace: Trace | undefined): void {
    this.#remove(this.#trace);
    this.#trace?.element.remove();
    this.#trace = trace && new TraceModel(trace);
    if (this.#trace) {
      this.scene.add(this.#trace.group);
      this.surface.after(this.#trace.element);
    }
    this.redraw();
  }

  setCut(cut: Cut | undefined): void {
    this.#cut = cut;
    this.redraw();
  }

  replay(): void {
    this.#trace?.replay();
  }

  pick(screenPoint: ScreenPoint): Pick | undefined {
    this.#updateCameraAndCut();
    return this.#model?.pick(rayThrough(screenPoint, this.camera, this.surface));
  }

  redraw(): void {
    this.#isStale = true;
  }

  update(elapsedS: number): boolean {
    this.#updateCameraAndCut();
    const isStale = (this.#trace?.update(elapsedS, this.camera) ?? false) || this.#isStale;
    this.#isStale = false;
    return isStale;
  }

  /** Returns the distance at which a length fills this share of the viewport's width. */
  #distanceToFit(lengthM: number, share: number): number {
    return lengthM / share / (2 * Math.tan(degToRad(this.camera.fov / 2)) * this.camera.aspect);
  }

  #updateCameraAndCut(): void {
    this.camera.near = this.#controls.getDistance() / 20;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    if (!this.#model) return;
    const { axis = "y", share = -1 } = this.#cut ?? {};
    const { min, max } = this.#model.asset.bounds;
    const isFromHigh = axis === "y" || this.camera.position[axis] > this.#controls.target[axis];
    const [near, far] = isFromHigh ? [max, min] : [min, max];
    const normal = new Vector3();
    normal[axis] = isFromHigh ? -1 : 1;
    this.#model.cut.setFromNormalAndCoplanarPoint(normal, near.clone().lerp(far, share));
  }

  #remove(model: ArmorModel | TraceModel | undefined): void {
    if (!model) return;
    this.scene.remove(model.group);
    dispose(model.group);
  }
}
