import { Refused, type Client, type v1 } from "@broadside/client";
import { MathUtils } from "three";

import { go, matchingName, rewriteAddress } from "../page/address.js";
import { button, el, fill } from "../page/dom.js";
import { Latest } from "../page/latest.js";
import type { Page } from "../page/page.js";
import { onTap } from "../page/pointer.js";
import type { Scope } from "../page/scope.js";
import { refusalText, tenths } from "../page/wording.js";
import { vector } from "../scene/ship_design.js";
import { Shipyard } from "../scene/shipyard.js";
import { ArmorModel } from "./armor_model.js";
import { Controls, type Wishes } from "./controls.js";
import { DryDock } from "./dry_dock.js";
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
import { Probe } from "./probe.js";
import { story } from "./story.js";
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

class Inspector implements Wishes {
  readonly #dock: DryDock;
  readonly #controls: Controls;
  readonly #shipyard: Shipyard;
  readonly #report = el("aside", "panel report");
  readonly #legend = el("div", "panel legend");
  readonly #status = el("p", { className: "status", role: "status" });
  readonly #probe: Probe;
  readonly #jobs: Record<"address" | "ship" | "shot" | "paint", { latest: Latest; key?: string }>;
  #model?: ArmorModel;

  constructor(
    page: Page,
    private readonly client: Client,
    public state: Inspection,
  ) {
    const job = (): { latest: Latest } => ({ latest: new Latest(page) });
    this.#jobs = { address: job(), ship: job(), shot: job(), paint: job() };
    this.#shipyard = new Shipyard(client, client.content);
    this.#controls = new Controls(client.content, this);
    this.#dock = new DryDock(page.scope);
    this.#dock.element.append(this.#controls.element, this.#report, this.#legend);
    this.#dock.viewport.append(this.#status);
    this.#probe = new Probe(page, client, this.#dock, () => this.state);
    this.#dock.onUserMove = () => this.#followCamera();
    onTap(this.#dock.surface, (spot) => {
      const pointM = this.#dock.pick(spot)?.pointM;
      if (!pointM) return;
      const { aimM, isXray, isPainted, cut } = this.state;
      this.change({
        aimM: pointM.multiplyScalar(1000).round().divideScalar(1000),
        isXray: isXray || (!aimM && !cut && !isPainted),
      });
    });
    page.stage.show(this.#dock, page.scope);
    this.change({});
  }

  change(part: Partial<Inspection>): void {
    const state = (this.state = { ...this.state, ...part });
    this.#controls.show(state);
    this.#model?.hide(state.hidden);
    this.#model?.setXray(state.isXray);
    this.#dock.setCut(state.cut);
    this.#probe.refresh();

    const engagement = engagementOf(state);
    this.#redo("address", state, (scope) => this.#record(scope));
    this.#redo("ship", state.ship, (scope) => this.#loadShip(scope));
    const isLoaded = this.#model !== undefined;
    this.#redo("shot", [engagement, state.aimM, isLoaded], (scope) => this.#shoot(scope));
    this.#redo("paint", [engagement, state.isPainted, isLoaded], (scope) => this.#paint(scope));
  }

  turnTo(angleDeg: number): void {
    this.#dock.look({ bearingDeg: angleDeg });
    this.change({ angleDeg: wrapDeg(angleDeg), camera: this.state.camera && this.#dock.pose });
  }

  /** From another side, it paints anew. */
  togglePaint(): void {
    const angleDeg = this.#cameraDeg;
    const isPainted = !this.state.isPainted || angleDeg !== Math.round(this.state.angleDeg);
    this.change(isPainted ? { isPainted, angleDeg, isXray: false } : { isPainted });
  }

  get #cameraDeg(): number {
    return Math.round(this.#dock.pose.bearingDeg);
  }

  /** The gun turns with the camera, unless that would change a shot or a painting being examined. */
  #followCamera(): void {
    const { aimM, isPainted, angleDeg, camera } = this.state;
    const hasTurned = this.#cameraDeg !== Math.round(camera?.bearingDeg ?? angleDeg);
    const turnsGun = hasTurned && !aimM && !isPainted;
    this.change({ camera: this.#dock.pose, angleDeg: turnsGun ? this.#cameraDeg : angleDeg });
  }

  #closeUp(trace: Trace): void {
    this.#dock.lookAcross(trace);
    this.change({ camera: this.#dock.pose });
  }

  #lookFromGun(): void {
    this.#dock.lookFrom(this.state.angleDeg);
    this.change({ camera: undefined });
  }

  /** Does a job again if what it depends on has changed. A refusal costs only that job. */
  #redo(
    name: "address" | "ship" | "shot" | "paint",
    inputs: unknown,
    work: (scope: Scope) => Promise<void>,
  ): void {
    const job = this.#jobs[name];
    if (job.key === JSON.stringify(inputs)) return;
    job.key = JSON.stringify(inputs);
    if (name !== "address" && this.#model) this.#say("");
    job.latest.run((scope) =>
      work(scope).catch((error: unknown) => {
        if (!(error instanceof Refused)) throw error;
        if (scope.isClosed) return;
        this.#say(refusalText(error.refusal), true);
        if (name === "shot") this.#showShot(undefined);
      }),
    );
  }

  #say(text: string, isError = false): void {
    this.#status.textContent = text;
    this.#status.classList.toggle("error", isError);
  }

  // Browsers limit how often a page may rewrite its address.
  async #record(scope: Scope): Promise<void> {
    if (!scope.isClosed) rewriteAddress(addressOfInspection(this.state));
    await new Promise((resolve) => setTimeout(resolve, 350));
  }

  async #loadShip(scope: Scope): Promise<void> {
    this.#model = undefined;
    this.#dock.setModel(undefined);
    this.#controls.listPlates([]);
    this.#say(`Loading ${this.state.ship}…`);
    const design = await this.#shipyard.design(this.state.ship);
    if (scope.isClosed) return;
    this.#model = new ArmorModel(design);
    this.#dock.setModel(this.#model);
    this.#controls.listPlates(design.armor.plates);
    const { camera, angleDeg, hidden } = this.state;
    if (camera) this.#dock.look(camera);
    else this.#dock.lookFrom(angleDeg);
    const names = design.armor.plates.map(({ name }) => name);
    this.#say("");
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
        `It arrives after ${tenths(shellFlightS)} s at ${tenths(arrivalSpeedMps)} m/s, falling at ${tenths(fallDeg)}°.`,
      ),
      el(
        "div",
        "row",
        button("Close up", () => this.#closeUp(trace), "grow"),
        button("From the gun", () => this.#lookFromGun(), "grow"),
      ),
      button("Fire from the camera's side", () => this.change({ angleDeg: this.#cameraDeg })),
      story(trace),
      el("p", "dim small", "Unless this server has content or constants of its own, that is:"),
      el("code", "command", commandOf(state, state.aimM)),
    );
  }

  #showShot(trace: Trace | undefined): void {
    this.#dock.setTrace(trace);
    if (!trace) fill(this.#report, el("p", "dim", HINT));
  }

  async #paint(scope: Scope): Promise<void> {
    this.#model?.setPainting(undefined);
    this.#dock.redraw();
    fill(this.#legend, thicknessLegend());
    if (!this.state.isPainted || !this.#model) return;
    await paint(this.client, engagementOf(this.state), scope, (painting) => {
      this.#model?.setPainting(painting);
      this.#dock.redraw();
      fill(this.#legend, outcomeLegend(painting, this.state.angleDeg));
    });
  }
}

/** The armor inspector. */
export async function inspect(page: Page, params: URLSearchParams): Promise<void> {
  // Opening the screen again loads the new content, and the address keeps the view.
  const onContentChange = (): void => {
    if (page.scope.isClosed) return;
    rewriteAddress(addressOfInspection(inspector.state));
    go(location.hash);
  };
  const client = await page.connect({ onContentChange });
  const inspector = new Inspector(page, client, readInspection(params, client.content));
}
