import {
  Line,
  Mesh,
  Texture,
  WebGLRenderer,
  type BufferGeometry,
  type Material,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  type ShaderMaterial,
} from "three";

import { el, mount } from "./dom.js";
import type { Scope } from "./scope.js";

/** A 3D scene with its camera and its HTML elements. */
export interface View {
  element: HTMLElement;
  /** The part of `element` that the canvas fills. */
  viewport: HTMLElement;
  scene: Scene;
  camera: PerspectiveCamera;
  /** Returns whether the scene must be drawn again. */
  update(elapsedS: number): boolean;
}

/** If frames keep taking longer than this, the pixel ratio is lowered to 1. */
const SLOW_FRAME_S = 1 / 25;
const SLOW_FRAMES_MAX = 20;

/** Owns the page's only canvas, and draws the most recently shown view on it. */
export class CanvasHost {
  readonly #views: View[] = [];
  #lastMs = 0;
  #slowFrames = 0;
  #isStale = true;
  #size: [number, number] = [1, 1];

  /** Returns undefined if the browser has no WebGL 2. */
  static open(): CanvasHost | undefined {
    const canvas = el("canvas", { id: "picture" });
    const context = canvas.getContext("webgl2", { alpha: false, antialias: true });
    if (!context) return undefined;
    // With anisotropic filtering, Mesa's software renderer takes many seconds to draw the horizon.
    const isLlvmpipe = String(context.getParameter(context.RENDERER)).includes("llvmpipe");
    Texture.DEFAULT_ANISOTROPY = isLlvmpipe ? 1 : 4;
    return new CanvasHost(new WebGLRenderer({ canvas, context }));
  }

  private constructor(readonly renderer: WebGLRenderer) {
    renderer.localClippingEnabled = true;
    renderer.shadowMap.enabled = true;
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setAnimationLoop((nowMs) => this.#draw(nowMs));
    new ResizeObserver(() => this.#fit()).observe(renderer.domElement);
    renderer.domElement.addEventListener("webglcontextrestored", () => this.#fit());
  }

  show(view: View, scope: Scope): void {
    this.#views.push(view);
    mount(view.element, scope);
    this.#fit();
    scope.defer(() => {
      this.#views.splice(this.#views.indexOf(view), 1);
      dispose(view.scene);
      this.#fit();
    });
  }

  #fit(): void {
    const canvas = this.renderer.domElement;
    const top = this.#views.at(-1);
    for (const view of this.#views) view.element.hidden = view !== top;
    if (!top) return;
    if (canvas.parentElement !== top.viewport) top.viewport.prepend(canvas);
    const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    // Setting the size clears the canvas, so it is left to the next frame.
    this.#size = [width, height];
    top.camera.aspect = width / height;
    top.camera.updateProjectionMatrix();
    this.#isStale = true;
  }

  #draw(nowMs: number): void {
    const elapsedS = (nowMs - this.#lastMs) / 1000;
    this.#lastMs = nowMs;
    const view = this.#views.at(-1);
    if (!view) return;
    this.#slowFrames = elapsedS > SLOW_FRAME_S ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames > SLOW_FRAMES_MAX && this.renderer.getPixelRatio() > 1) {
      this.renderer.setPixelRatio(1);
      this.#fit();
    }
    if (this.#isStale) this.renderer.setSize(...this.#size, false);
    if (view.update(Math.min(elapsedS, 1)) || this.#isStale) {
      this.renderer.render(view.scene, view.camera);
    }
    this.#isStale = false;
  }
}

/**
 * Frees the GPU resources of an object and its children. They are uploaded again if it is drawn.
 */
export function dispose(root: Object3D): void {
  root.traverse((object) => {
    if (!(object instanceof Mesh || object instanceof Line)) return;
    const { geometry, material } = object as Mesh<BufferGeometry, Material>;
    for (const { value } of Object.values((material as Partial<ShaderMaterial>).uniforms ?? {})) {
      if (value instanceof Texture) value.dispose();
    }
    geometry.dispose();
    material.dispose();
  });
}
