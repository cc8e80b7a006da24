import { loadArmor, type Client, type v1 } from "@broadside/client";

import { ShipAsset } from "./ship_asset.js";

/** Loads each ship class once, on first use. */
export class ShipAssetCache {
  readonly #shipAssets = new Map<string, Promise<ShipAsset>>();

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

  asset(name: string): Promise<ShipAsset> {
    const asset = this.#shipAssets.get(name) ?? this.#load(name);
    this.#shipAssets.set(name, asset);
    return asset;
  }

  async #load(name: string): Promise<ShipAsset> {
    const armor = await loadArmor(this.client, name, this.recordedMatchId);
    const shipClass = this.classNamed(name);
    if (!shipClass) throw new Error(`the server's content has no ship class ${name}`);
    return new ShipAsset(shipClass, armor);
  }
}
