import { loadArmor, type Client, type v1 } from "@broadside/client";

import { ShipDesign } from "./ship_design.js";

/** Loads each ship class once, when it is first wanted. */
export class Shipyard {
  readonly #designs = new Map<string, Promise<ShipDesign>>();

  /** With a recording's id, ships are as they were in that match. */
  constructor(
    private readonly client: Client,
    readonly content: v1.Content,
    private readonly recordedMatchId = 0,
  ) {}

  classNamed(name: string | undefined): v1.ShipClass | undefined {
    return this.content.shipClasses.find((shipClass) => shipClass.name === name);
  }

  shellNamed(name: string | undefined): v1.ShellType | undefined {
    return this.content.shellTypes.find((type) => type.name === name);
  }

  design(name: string): Promise<ShipDesign> {
    const design = this.#designs.get(name) ?? this.#load(name);
    this.#designs.set(name, design);
    return design;
  }

  async #load(name: string): Promise<ShipDesign> {
    const armor = await loadArmor(this.client, name, this.recordedMatchId);
    const shipClass = this.classNamed(name);
    if (!shipClass) throw new Error(`the server's content has no ship class ${name}`);
    return new ShipDesign(shipClass, armor);
  }
}
