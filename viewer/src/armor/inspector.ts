import { Refused, type Client, type v1 } from "@broadside/client";
import { MathUtils } from "three";

import { go, matchingName, rewriteAddress } from "../page/address.js";
import { button, el, fill } from "../page/dom.js";
import { LatestJobRunner } from "../page/latest_job_runner.js";
import type { Page } from "../page/page.js";
import { onTap } from "../page/pointer.js";
import type { Scope } from "../page/scope.js";
import { refusalText, tenthsText } from "../page/format.js";
import { vector } from "../scene/vectors.js";
import { ShipAssetCache } from "../scene/ship_asset_cache.js";
import { ArmorModel } from "./armor_model.js";
import { Controls, type InspectorActions } from "./controls.js";
import { ArmorView } from "./armor_view.js";
import {
  addressOfInspection,
  commandOf,
  engagementOf,
  readInspection,
  wrapDeg,
  type Inspection,
} from "./inspection.js";
import { outcomeLegend, thicknessLegend } from "./legends.js";
import { paint } from "./painting.js";
import { PlateTooltip } from "./plate_tooltip.js";
import { shotReport } from "./shot_report.js";
import { plateHitsOf, traceThrough, type Trace } from "./trace.js";

const HINT = "Click the ship to fire at that spot. Drag to turn it, and scroll to zoom.";

function traceOf({ target, steps, fallDeg }: v1.ShotAnswer): Trace {
  const pose = {
    positionM: vector(target?.positionM),
    yawDeg: target?.yawDeg ?? 0,
    pitchDeg: 0,
    rollDeg: 0,
  };
  const fall = MathUtils.degToRad(fallDeg);
  const shipId = plateHitsOf(steps.flatMap(({ event }) => event ?? []))[0]?.shipId;
  return traceThrough(shipId, steps, () => pose, { x: Math.cos(fall), y: -Math.sin(fall), z: 0 });
}

class Inspector implements InspectorActions {
  readonly #armorView: ArmorView;
  readonly #controls: Controls;
  readonly #assets: ShipAssetCache;
  readonly #report = el("aside", "panel report");
  readonly #legend = el("div", "panel legend");
  readonly #status = el("p", { className: "status", role: "status" });
  readonly #tooltip: PlateTooltip;
  readonly #jobs: Record<
    "address" | "ship" | "shot" | "paint",
    { runner: LatestJobRunner; key?: string }
  >;
  #model?: ArmorModel;

  constructor(
    page: Page,
    private readonly client: Client,
    public state: Inspection,
  ) {
    const job = (): { runner: LatestJobRunner } => ({ runner: new LatestJobRunner(page) });
    this.#jobs = { address: job(), ship: job(), shot: job(), paint: job() };
    this.#assets = new ShipAssetCache(client, client.content);
    this.#controls = new Controls(client.content, this);
    this.#armorView = new ArmorView(page.scope);
    this.#armorView.element.append(this.#controls.element, this.#report, this.#legend);
    this.#armorView.viewport.append(this.#status);
    this.#tooltip = new PlateTooltip(page, client, this.#armorView, () => this.state);
    this.#armorView.onUserMove = () => this.#followCamera();
    onTap(this.#armorView.surface, (screenPoint) => {
      const pointM = this.#armorView.pick(screenPoint)?.pointM;
      if (!pointM) return;
      const { aimM, isXray, isPainted, cut } = this.state;
      this.change({
        aimM: pointM.multiplyScalar(1000).round().divideScalar(1000),
        isXray: isXray || (!aimM && !cut && !isPainted),
      });
    });
    page.canvasHost.show(this.#armorView, page.scope);
    this.change({});
  }

  change(part: Partial<Inspection>): void {
    const state = (this.state = { ...this.state, ...part });
    this.#controls.show(state);
    this.#model?.hide(state.hidden);
    this.#model?.setXray(state.isXray);
    this.#armorView.setCut(state.cut);
    this.#tooltip.refresh();

    const engagement = engagementOf(state);
    this.#rerunIfChanged("address", state, (scope) => this.#saveInAddress(scope));
    this.#rerunIfChanged("ship", state.ship, (scope) => this.#loadShip(scope));
    const isLoaded = this.#model !== undefined;
    this.#rerunIfChanged("shot", [engagement, state.aimM, isLoaded], (scope) => this.#shoot(scope));
    this.#rerunIfChanged("paint", [engagement, state.isPainted, isLoaded], (scope) =>
      this.#paint(scope),
    );
  }

  turnTo(angleDeg: number): void {
    this.#armorView.look({ bearingDeg: angleDeg });
    this.change({ angleDeg: wrapDeg(angleDeg), camera: this.state.camera && this.#armorView.pose });
  }

  /** Toggles the painting. If the camera has moved to another side, it repaints from there. */
  togglePaint(): void {
    const angleDeg = this.#cameraDeg;
    const isPainted = !this.state.isPainted || angleDeg !== Math.round(this.state.angleDeg);
    this.change(isPainted ? { isPainted, angleDeg, isXray: false } : { isPainted });
  }

  get #cameraDeg(): number {
    return Math.round(this.#armorView.pose.bearingDeg);
  }

  /** The gun turns with the camera, unless a shot or a painting is shown. */
  #followCamera(): void {
    const { aimM, isPainted, angleDeg, camera } = this.state;
    const hasTurned = this.#cameraDeg !== Math.round(camera?.bearingDeg ?? angleDeg);
    const turnsGun = hasTurned && !aimM && !isPainted;
    this.change({ camera: this.#armorView.pose, angleDeg: turnsGun ? this.#cameraDeg : angleDeg });
  }

  #closeUp(trace: Trace): void {
    this.#armorView.lookAcross(trace);
    this.change({ camera: this.#armorView.pose });
  }

  #lookFromGun(): void {
    this.#armorView.lookFrom(this.state.angleDeg);
    this.change({ camera: undefined });
  }

  /** Runs a job again if its inputs have changed. A refusal is shown and ends only that job. */
  #rerunIfChanged(
    name: "address" | "ship" | "shot" | "paint",
    inputs: unknown,
    work: (scope: Scope) => Promise<void>,
  ): void {
    const job = this.#jobs[name];
    if (job.key === JSON.stringify(inputs)) return;
    job.key = JSON.stringify(inputs);
    if (name !== "address" && this.#model) this.#showStatus("");
    job.runner.run((scope) =>
      work(scope).catch((error: unknown) => {
        if (!(error instanceof Refused)) throw error;
        if (scope.isClosed) return;
        this.#showStatus(refusalText(error.refusal), true);
        if (name === "shot") this.#showShot(undefined);
      }),
    );
  }

  #showStatus(text: string, isError = false): void {
    this.#status.textContent = text;
    this.#status.classList.toggle("error", isError);
  }

  // Browsers limit how often a page may rewrite its address.
  async #saveInAddress(scope: Scope): Promise<void> {
    if (!scope.isClosed) rewriteAddress(addressOfInspection(this.state));
    await new Promise((resolve) => setTimeout(resolve, 350));
  }

  async #loadShip(scope: Scope): Promise<void> {
    this.#model = undefined;
    this.#armorView.setModel(undefined);
    this.#controls.listPlates([]);
    this.#showStatus(`Loading ${this.state.ship}…`);
    const asset = await this.#assets.asset(this.state.ship);
    if (scope.isClosed) return;
    this.#model = new ArmorModel(asset);
    this.#armorView.setModel(this.#model);
    this.#controls.listPlates(asset.armor.plates);
    const { camera, angleDeg, hidden } = this.state;
    if (camera) this.#armorView.look(camera);
    else this.#armorView.lookFrom(angleDeg);
    const names = asset.armor.plates.map(({ name }) => name);
    this.#showStatus("");
    this.change({
      hidden: hidden.map((name) => (names.includes(name) ? name : matchingName(name, names))),
    });
  }

  async #shoot(scope: Scope): Promise<void> {
    const { state } = this;
    if (!state.aimM || !this.#model) return this.#showShot(undefined);
    const { x, y, z } = state.aimM;
    const answer = await this.client.ask("shot", {
      engagement: engagementOf(state),
      shipAimM: { x, y, z },
    });
    if (scope.isClosed) return;
    const { shellFlightS, arrivalSpeedMps, fallDeg } = answer;
    const trace = traceOf(answer);
    this.#showShot(trace);
    fill(
      this.#report,
      el(
        "div",
        "row",
        el("h2", "grow", "The shot"),
        button("Clear", () => this.change({ aimM: undefined }), "small"),
      ),
      el(
        "p",
        "dim",
        `It arrives after ${tenthsText(shellFlightS)} s at ${tenthsText(arrivalSpeedMps)} m/s, ` +
          `falling at ${tenthsText(fallDeg)}°.`,
      ),
      el(
        "div",
        "row",
        button("Close up", () => this.#closeUp(trace), "grow"),
        button("From the gun", () => this.#lookFromGun(), "grow"),
      ),
      button("Fire from the camera's side", () => this.change({ angleDeg: this.#cameraDeg })),
      shotReport(trace),
      el(
        "p",
        "dim small",
        "This command gives the same result, unless the server has its own content or constants:",
      ),
      el("code", "command", commandOf(state, state.aimM)),
    );
  }

  #showShot(trace: Trace | undefined): void {
    this.#armorView.setTrace(trace);
    if (!trace) fill(this.#report, el("p", "dim", HINT));
  }

  async #paint(scope: Scope): Promise<void> {
    this.#model?.setPainting(undefined);
    this.#armorView.redraw();
    fill(this.#legend, thicknessLegend());
    if (!this.state.isPainted || !this.#model) return;
    await paint(this.client, engagementOf(this.state), scope, (painting) => {
      this.#model?.setPainting(painting);
      this.#armorView.redraw();
      fill(this.#legend, outcomeLegend(painting, this.state.angleDeg));
    });
  }
}

const CONTENT_POLL_S = 0.5;

/** Shows the armor inspector. */
export async function inspect(page: Page, params: URLSearchParams): Promise<void> {
  // Opening the screen again loads the new content, and the address keeps the view.
  const onContentChange = (): void => {
    if (page.scope.isClosed) return;
    rewriteAddress(addressOfInspection(inspector.state));
    go(location.hash);
  };
  const client = await page.connect({ onContentChange });
  const inspector = new Inspector(page, client, readInspection(params, client.content));

  // Every answer says whether the server has reloaded its content, even a refusal of this one.
  let isAsking = false;
  page.scope.every(CONTENT_POLL_S, () => {
    if (isAsking) return;
    isAsking = true;
    const done = (): boolean => (isAsking = false);
    client.ask("land", {}).then(done, done);
  });
}
