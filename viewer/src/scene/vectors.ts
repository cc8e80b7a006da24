import type { Point, Ship } from "@broadside/client";
import { Vector3 } from "three";

export const UP = new Vector3(0, 1, 0);

export const vector = (point: Point | undefined): Vector3 =>
  new Vector3(point?.x, point?.y, point?.z);

export const velocityOf = ({ state }: Ship): Vector3 => new Vector3(state.vxMps, 0, state.vzMps);
