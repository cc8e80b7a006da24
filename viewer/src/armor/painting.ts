import type { Client, v1 } from "@broadside/client";
import { Color, DataTexture, Matrix4, Vector3 } from "three";

import { OUTCOMES } from "../page/palette.js";
import type { Scope } from "../page/scope.js";
import { vector } from "../scene/vectors.js";

/** The outcomes of a grid of shots, as a texture to project on the ship along the shell's path. */
export class Painting {
  readonly texture: DataTexture;
  /** Transforms the ship's frame to texture coordinates. */
  readonly textureFromShip: Matrix4;
  readonly counts = new Map<v1.ShotOutcome, number>();
  readonly cells: number;
  painted = 0;
  readonly #bytes: Uint8Array;

  constructor({ shipCornerM, shipColumnM, shipRowM, columns, rows }: v1.PaintAnswer) {
    this.cells = columns * rows;
    this.#bytes = new Uint8Array(4 * this.cells);
    this.texture = new DataTexture(this.#bytes, columns, rows);
    const right = vector(shipColumnM).multiplyScalar(columns);
    const up = vector(shipRowM).multiplyScalar(rows);
    this.textureFromShip = new Matrix4()
      .makeBasis(right, up, new Vector3().crossVectors(right, up).normalize())
      .setPosition(vector(shipCornerM))
      .invert();
  }

  add(outcomes: v1.ShotOutcome[]): void {
    for (const outcome of outcomes) {
      const color = OUTCOMES.get(outcome)?.color;
      if (color) {
        const hex = new Color(color).getHex();
        this.#bytes.set([hex >> 16, (hex >> 8) & 255, hex & 255, 255], 4 * this.painted);
        this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
      }
      ++this.painted;
    }
    this.texture.needsUpdate = true;
  }
}

/** Requests pages until the painting is complete or the scope closes. */
export async function paint(
  client: Client,
  engagement: Omit<v1.Engagement, "$typeName">,
  scope: Scope,
  onPage: (painting: Painting) => void,
): Promise<void> {
  let painting: Painting | undefined;
  scope.defer(() => painting?.texture.dispose());
  do {
    const page = await client.ask("paint", { engagement, firstCell: painting?.painted });
    if (scope.isClosed) return;
    painting ??= new Painting(page);
    painting.add(page.outcomes);
    onPage(painting);
  } while (painting.painted < painting.cells);
}
