import type { Point } from "@broadside/client";
import { Vector3, type PerspectiveCamera } from "three";

import { el } from "../page/dom.js";
import { teamOf } from "../page/palette.js";
import type { MapImage } from "../scene/map_image.js";
import { zonesOf, type Moment } from "../scene/moment.js";
import { vector } from "../scene/vectors.js";
import { sunkForS } from "../scene/wrecks.js";

const SIDE_PX = 216;
const PIXEL_RATIO = 2;
const CLICK_RADIUS_PX = 14;
const TORPEDO_LENGTH_PX = 3;

/** A top-down map of the zones, all that is visible, and the camera's field of view. */
export class Minimap {
  readonly element = el("canvas", {
    className: "panel minimap",
    role: "img",
    ariaLabel: "Minimap",
    width: SIDE_PX * PIXEL_RATIO,
    height: SIDE_PX * PIXEL_RATIO,
  });
  readonly #context = this.element.getContext("2d", { willReadFrequently: true });
  #moment?: Moment;
  #middleM = new Vector3();

  constructor(
    private readonly mapImage: MapImage,
    follow: (shipId: number) => void,
  ) {
    this.element.addEventListener("click", ({ offsetX, offsetY }) => {
      const scale = SIDE_PX / this.element.clientWidth;
      let nearest = { shipId: 0, distancePx: CLICK_RADIUS_PX };
      for (const [shipId, { positionM }] of this.#moment?.ships ?? []) {
        const [x, y] = this.#screenPoint(positionM);
        const distancePx = Math.hypot(x - offsetX * scale, y - offsetY * scale);
        if (distancePx < nearest.distancePx) nearest = { shipId, distancePx };
      }
      if (nearest.shipId) follow(nearest.shipId);
    });
  }

  show(moment: Moment, camera: PerspectiveCamera, followedId: number): void {
    const context = this.#context;
    if (!context) return;
    this.#moment = moment;
    if (this.mapImage.isEndless) this.#middleM = camera.position.clone();
    context.setTransform(PIXEL_RATIO, 0, 0, PIXEL_RATIO, 0, 0);
    context.clearRect(0, 0, SIDE_PX, SIDE_PX);
    context.drawImage(this.mapImage.land, 0, 0, SIDE_PX, SIDE_PX);
    this.#drawZones(context, moment);
    this.#drawSmokeAndTorpedoes(context, moment);
    this.#drawViewCone(context, camera);
    context.fillStyle = "#ffe9b0";
    for (const flight of moment.timeline.flightsAt(moment.timeS)) {
      context.fillRect(...this.#screenPoint(flight.positionAtM(moment.timeS)), 1, 1);
    }
    for (const [shipId, ship] of moment.ships) {
      const { color, shape } = teamOf(moment.timeline.roster.get(shipId)?.team);
      context.save();
      context.translate(...this.#screenPoint(ship.positionM));
      context.fillStyle = context.strokeStyle = color;
      context.beginPath();
      if (shape === "circle") context.arc(0, 0, 3, 0, 2 * Math.PI);
      else if (shape === "square") context.rect(-3, -3, 6, 6);
      else
        for (let i = 0; i < 5; ++i)
          context.lineTo(4 * Math.cos((i * Math.PI) / 2), 4 * Math.sin((i * Math.PI) / 2));
      if (sunkForS(moment, ship) > 0) {
        context.globalAlpha = 0.45;
      } else {
        const yaw = (ship.yawDeg * Math.PI) / 180;
        context.fill();
        context.moveTo(0, 0);
        context.lineTo(8 * Math.sin(yaw), 8 * Math.cos(yaw));
      }
      if (shipId === followedId) context.strokeStyle = "white";
      context.stroke();
      context.restore();
    }
  }

  #drawZones(context: CanvasRenderingContext2D, moment: Moment): void {
    context.save();
    Object.assign(context, {
      font: "bold 10px sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
    for (const { circle, state, progress } of zonesOf(moment)) {
      const [x, y] = this.#screenPoint({ x: circle.xM, y: 0, z: circle.zM });
      const radius = (circle.radiusM * SIDE_PX) / this.mapImage.sideM;
      context.globalAlpha = 0.45;
      context.fillStyle = teamOf(state.takingTeam).color;
      context.beginPath();
      context.moveTo(x, y);
      context.arc(x, y, radius, -Math.PI / 2, 2 * Math.PI * progress - Math.PI / 2);
      context.fill();
      context.globalAlpha = 0.9;
      context.fillStyle = context.strokeStyle = teamOf(state.owningTeam).color;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.stroke();
      context.fillText(state.name, x, y, 2 * radius);
    }
    context.restore();
  }

  #drawSmokeAndTorpedoes(context: CanvasRenderingContext2D, { timeline, timeS }: Moment): void {
    context.fillStyle = "rgb(225 228 230 / 45%)";
    context.beginPath();
    for (const { smoke } of timeline.smokeAt(timeS)) {
      const [x, y] = this.#screenPoint({ x: smoke.xM, y: 0, z: smoke.zM });
      context.moveTo(x, y);
      context.arc(x, y, (smoke.radiusM * SIDE_PX) / this.mapImage.sideM, 0, 2 * Math.PI);
    }
    context.fill();
    for (const torpedo of timeline.torpedoesAt(timeS)) {
      const [x, y] = this.#screenPoint(torpedo.positionAtM(timeS));
      const tail = vector(torpedo.seen.velocityMps).setLength(TORPEDO_LENGTH_PX);
      context.strokeStyle = teamOf(torpedo.seen.team).color;
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x - tail.x, y - tail.z);
      context.stroke();
    }
  }

  #drawViewCone(context: CanvasRenderingContext2D, camera: PerspectiveCamera): void {
    const [x, y] = this.#screenPoint(camera.position);
    const ahead = camera.getWorldDirection(new Vector3());
    const bearing = Math.atan2(ahead.z, ahead.x);
    const half = Math.atan(Math.tan((camera.fov * Math.PI) / 360) * camera.aspect);
    const fade = context.createRadialGradient(x, y, 0, x, y, SIDE_PX / 2);
    fade.addColorStop(0, "rgb(255 255 255 / 25%)");
    fade.addColorStop(1, "rgb(255 255 255 / 0%)");
    context.fillStyle = fade;
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, SIDE_PX / 2, bearing - half, bearing + half);
    context.fill();
  }

  #screenPoint({ x, z }: Point): [number, number] {
    const scale = SIDE_PX / this.mapImage.sideM;
    return [
      SIDE_PX / 2 + (x - this.#middleM.x) * scale,
      SIDE_PX / 2 + (z - this.#middleM.z) * scale,
    ];
  }
}
