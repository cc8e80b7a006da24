import { v1 } from "@broadside/client";
import { Group, MathUtils, Vector3, type PerspectiveCamera } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

import { el } from "../page/dom.js";
import { placeAt, screenPointOf } from "../page/screen_point.js";
import { plateHitText } from "./shot_report.js";
import type { Trace } from "./trace.js";

const APPROACH_M = 70;
const LEG_M_MAX = 150;
const LEG_S = 0.35;
const BURST_S = 0.5;
const LABEL_PX = 26;

/** Animated line segments of constant screen width, drawn over everything else. */
class GrowingLines {
  readonly line: LineSegments2;

  constructor(
    private readonly segments: [Vector3, Vector3][],
    color: string,
    linewidth: number,
  ) {
    const material = new LineMaterial({ color, linewidth, depthTest: false, transparent: true });
    const geometry = new LineSegmentsGeometry().setPositions(new Float32Array(6 * segments.length));
    this.line = new LineSegments2(geometry, material);
    this.line.frustumCulled = false;
    this.line.renderOrder = 1;
  }

  /** `shareOf` gives the visible share of each segment. Visible segments must come first. */
  grow(shareOf: (segment: number) => number): void {
    const { geometry } = this.line;
    const [starts, ends] = [
      geometry.getAttribute("instanceStart"),
      geometry.getAttribute("instanceEnd"),
    ];
    geometry.instanceCount = 0;
    this.segments.forEach(([from, to], i) => {
      const { x, y, z } = from.clone().lerp(to, MathUtils.clamp(shareOf(i), 0, 1));
      starts.setXYZ(i, from.x, from.y, from.z);
      ends.setXYZ(i, x, y, z);
      if (shareOf(i) > 0) geometry.instanceCount = i + 1;
    });
    starts.needsUpdate = true;
  }
}

interface Mark {
  element: HTMLElement;
  label?: HTMLElement;
  pointM: Vector3;
  fromS: number;
}

/** Animates a shell's path segment by segment, with a label at each plate, and then the burst. */
export class TraceModel {
  readonly group = new Group();
  readonly element = el("div", "marks");
  readonly #legs: [Vector3, Vector3][] = [];
  readonly #marks: Mark[] = [];
  readonly #path: GrowingLines[];
  readonly #fragments: GrowingLines;
  #ageS = 0;

  constructor({ approach, steps }: Trace) {
    const fragments: [Vector3, Vector3][] = [];
    let plates = 0;
    for (const { event, pointM, fragmentEndsM } of steps) {
      if (!pointM) continue;
      const from = this.#legs.at(-1)?.[1] ?? pointM.clone().addScaledVector(approach, -APPROACH_M);
      const leg = pointM.clone().sub(from);
      if (leg.length() > 1e-3) this.#legs.push([from, leg.clampLength(0, LEG_M_MAX).add(from)]);
      const { kind } = event;
      const mark = { pointM, fromS: LEG_S * this.#legs.length };
      if (kind.case === "plateHit") {
        const label = el("span", {}, el("b", "badge", String(++plates)), plateHitText(kind.value));
        this.#marks.push({ ...mark, label, element: el("div", "plate-mark", label) });
      } else if (
        (kind.case === "shellEnded" || kind.case === "torpedoEnded") &&
        kind.value.reason === v1.EndReason.BURST
      ) {
        this.#marks.push({ ...mark, element: el("div", "burst-mark") });
      }
      fragments.push(...fragmentEndsM.map((endM): [Vector3, Vector3] => [pointM, endM]));
    }
    this.#path = [
      new GrowingLines(this.#legs, "#0b131c", 6),
      new GrowingLines(this.#legs, "#ffffff", 3),
    ];
    this.#fragments = new GrowingLines(fragments, "#ff9a3c", 1.4);
    this.group.add(...[this.#fragments, ...this.#path].map(({ line }) => line));
    // The order is reversed so that the stems of later labels pass behind the earlier labels.
    this.element.append(...this.#marks.map(({ element }) => element).reverse());
  }

  replay(): void {
    this.#ageS = 0;
  }

  /** Returns whether the animation is still running. */
  update(elapsedS: number, camera: PerspectiveCamera): boolean {
    const pathS = LEG_S * this.#legs.length;
    const isGrowing = this.#ageS <= pathS + BURST_S;
    this.#ageS += elapsedS;
    for (const lines of this.#path) lines.grow((leg) => this.#ageS / LEG_S - leg);
    this.#fragments.grow(() => (this.#ageS - pathS) / BURST_S);

    // Each label is placed above the previous one, so that labels of nearby plates do not overlap.
    let topPx = Infinity;
    const stackPx = LABEL_PX * this.#marks.filter(({ label }) => label).length;
    for (const { element, label, pointM, fromS } of this.#marks) {
      const screenPoint =
        this.#ageS >= fromS ? screenPointOf(pointM, camera, this.element) : undefined;
      placeAt(element, screenPoint);
      if (!screenPoint || !label) continue;
      topPx = Math.min(
        Math.max(screenPoint.y - 3.5 * LABEL_PX, Math.min(stackPx, screenPoint.y - LABEL_PX)),
        topPx - LABEL_PX,
      );
      const shiftPx = Math.min(this.element.clientWidth - screenPoint.x - label.offsetWidth, 0);
      element.style.setProperty("--shift", `${shiftPx.toFixed(1)}px`);
      element.style.setProperty("--stem", `${(screenPoint.y - topPx).toFixed(1)}px`);
    }
    return isGrowing;
  }
}
