import { loadLand, type Client, type Ship, type Timeline, type v1 } from "@broadside/client";
import { MathUtils, Vector3, type PerspectiveCamera, type Scene } from "three";

import { el, blurAfterPointerUse } from "../page/dom.js";
import { whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import type { Scope } from "../page/scope.js";
import type { View } from "../page/canvas_host.js";
import { drawMapImage } from "../scene/map_image.js";
import { ChaseCamera } from "../scene/chase_camera.js";
import { vector } from "../scene/vectors.js";
import { ShipAssetCache } from "../scene/ship_asset_cache.js";
import { BattleScene } from "../scene/battle_scene.js";
import type { Moment } from "../scene/moment.js";
import { sunkShareOf } from "../scene/wrecks.js";
import { Feed } from "./feed.js";
import { showHit } from "./hit_camera.js";
import { Minimap } from "./minimap.js";
import { Roster, statusesAt, type ShipStatus } from "./roster.js";
import { ScoreBar } from "./score_bar.js";
import { scoreboard } from "./scoreboard.js";
import { NameTags } from "./name_tags.js";
import { Ribbons } from "./ribbons.js";
import { Signs } from "./signs.js";
import { ZoneTags } from "./zone_badges.js";

import "./battle.css";
import "./signs.css";

const PANEL_PERIOD_MS = 100;
const OFF_CENTERLINE_DEG = 32;

/** A match to show, live or recorded. */
export interface MatchSource {
  readonly timeline: Timeline;
  readonly content: v1.Content;
  readonly settings?: v1.MatchSettings;
  /** 0 for a live match. */
  readonly recordedMatchId: number;
  /** Returns the match time to show, given the real time since the last frame. */
  advance(elapsedS: number): number;
}

/** The 3D view of a battle, with its panels. */
export class BattleView implements View {
  readonly surface = el("div", "surface");
  readonly viewport = el("div", "viewport", this.surface);
  /** Holds messages and the scoreboard, over the middle of the picture. */
  readonly overlay = el("div", "overlay");
  readonly element = el("div", "view battle", this.viewport, this.overlay);
  readonly chase: ChaseCamera;
  readonly #feed: Feed;
  readonly battleScene: BattleScene;
  moment: Moment;
  /** Called for each frame, after the camera has moved. */
  onFrame?: (elapsedS: number) => void;
  readonly #roster = new Roster((shipId) => this.follow(shipId));
  readonly #score = new ScoreBar();
  readonly #tags = new NameTags();
  readonly #zoneTags = new ZoneTags();
  readonly #signs = new Signs();
  readonly #ribbons = new Ribbons();
  readonly #minimap: Minimap;
  #statuses: ShipStatus[] = [];
  #ending?: HTMLElement;
  #hitCamera?: Page;
  #followed = { shipId: 0, isFramed: false, wasAfloat: false };
  #ownId = 0;
  #panelsAtMs = -Infinity;

  static async open(page: Page, client: Client, source: MatchSource): Promise<BattleView> {
    const assets = new ShipAssetCache(client, source.content, source.recordedMatchId);
    const map = source.settings?.seaMap;
    const land = map?.islands.length
      ? loadLand(client, map.name, source.recordedMatchId)
      : new Float32Array();
    const shipAssets = [...source.timeline.roster.values()].map(({ shipClass }) =>
      assets.asset(shipClass),
    );
    const [landM] = await whileLoading(
      page.scope,
      "Loading the ships…",
      Promise.all([land, Promise.all(shipAssets)]),
    );
    const view = new BattleView(page, source, assets, landM);
    page.canvasHost.show(view, page.scope);
    return view;
  }

  private constructor(
    page: Page,
    private readonly source: MatchSource,
    assets: ShipAssetCache,
    landM: Float32Array,
  ) {
    const mapImage = drawMapImage(source.settings?.seaMap, landM);
    this.moment = this.#momentAfter(0);
    this.battleScene = new BattleScene(page, assets, mapImage, landM);
    this.chase = new ChaseCamera(this.surface, page.scope);
    this.#minimap = new Minimap(mapImage, (shipId) => this.follow(shipId));
    this.#feed = new Feed(source.timeline, assets, (hit) => {
      this.#hitCamera?.scope.close();
      this.#hitCamera = page.child();
      page.run(showHit(this.#hitCamera, assets, source.timeline, hit));
    });
    this.viewport.append(this.#zoneTags.element, this.#tags.element);
    this.overlay.append(...this.#signs.elements, this.#ribbons.element);
    const sidebar = el(
      "div",
      "sidebar",
      this.#roster.element,
      this.#feed.element,
      this.#minimap.element,
    );
    this.element.append(this.#score.element, sidebar);
    // A live timeline drops old events, and no frames are drawn under the hit camera or in a
    // hidden tab. So a timer reads the events too.
    if (!source.recordedMatchId)
      page.scope.every(1, () => this.#feed.log.readUntil(source.timeline.endS));
    blurAfterPointerUse(this.element);
  }

  get scene(): Scene {
    return this.battleScene.scene;
  }

  get camera(): PerspectiveCamera {
    return this.chase.camera;
  }

  /** Whether the hit camera is shown instead of this view. */
  get isCovered(): boolean {
    return this.element.hidden;
  }

  follow(shipId: number): void {
    this.#followed = { shipId, isFramed: false, wasAfloat: false };
  }

  /**
   * Follows the user's ship, and reserves the left mouse button for firing until the scope closes.
   */
  command(shipId: number, scope: Scope): void {
    this.#ownId = shipId;
    this.follow(shipId);
    this.#feed.keepToOneShip();
    this.chase.freeLeftButton(scope);
  }

  update(elapsedS: number): boolean {
    const moment = (this.moment = this.#momentAfter(elapsedS));
    const arePanelsDue = performance.now() - this.#panelsAtMs > PANEL_PERIOD_MS;
    if (arePanelsDue) this.#statuses = statusesAt(moment, this.source.content, this.#statuses);
    this.#chase(moment);
    this.battleScene.draw(moment, this.camera, this.chase.focus);
    this.#tags.show(this.#statuses, this.battleScene, this.camera, this.#followed.shipId);
    this.#zoneTags.show(moment, this.camera);
    this.onFrame?.(elapsedS);
    if (arePanelsDue) this.#showPanels(moment);
    return true;
  }

  #momentAfter(elapsedS: number): Moment {
    const timeS = this.source.advance(elapsedS);
    const { timeline, settings } = this.source;
    return {
      timeline,
      settings,
      timeS,
      ships: new Map(timeline.shipsAt(timeS).map((ship) => [ship.state.shipId, ship])),
      game: timeline.gameAt(timeS),
    };
  }

  /**
   * Moves the camera. If the followed ship sinks or is lost from sight, it follows that team's
   * largest remaining ship.
   */
  #chase(moment: Moment): void {
    let ship = moment.ships.get(this.#followed.shipId);
    const isGone = ship && this.#followed.wasAfloat && sunkShareOf(moment, ship) > 0.8;
    const isAboutToAppear =
      !ship &&
      !this.#followed.isFramed &&
      this.#followed.shipId > 0 &&
      moment.timeline.shipAt(this.#followed.shipId, Infinity);
    const afloat = this.#statuses.filter(({ isSeen, isSunk }) => isSeen && !isSunk);
    const team = moment.timeline.roster.get(this.#ownId || this.#followed.shipId)?.team;
    const next = (afloat.find(({ joined }) => joined.team === team) ?? afloat[0])?.joined.shipId;
    if (next && !isAboutToAppear && (!ship || isGone)) {
      this.follow(next);
      ship = moment.ships.get(next);
    }
    const asset = ship && this.battleScene.modelOf(ship.state.shipId)?.asset;
    if (ship && asset) {
      this.chase.moveTo(vector(ship.positionM).setY(0.13 * asset.size.z));
      if (!this.#followed.isFramed) this.#frame(moment, ship, asset.size.z);
      this.#followed.isFramed = true;
      this.#followed.wasAfloat ||= !ship.state.sunk;
    }
    this.chase.update();
  }

  /**
   * Points the camera at the enemy. For a ship that is not the user's, it also moves off the
   * centerline to show the ship's side.
   */
  #frame(moment: Moment, ship: Ship, lengthM: number): void {
    const toEnemies = this.#towardEnemies(moment, ship);
    this.chase.frame(toEnemies, lengthM);
    if (ship.state.shipId === this.#ownId) return;
    const bearingDeg = MathUtils.radToDeg(Math.atan2(toEnemies.x, toEnemies.z)) - ship.yawDeg;
    const offCenterlineDeg = MathUtils.euclideanModulo(bearingDeg + 90, 180) - 90;
    this.chase.orbit(
      (offCenterlineDeg < 0 ? -1 : 1) *
        Math.max(OFF_CENTERLINE_DEG - Math.abs(offCenterlineDeg), 0),
    );
  }

  /**
   * Returns the direction to the center of the visible enemies, or to the map's center if there are
   * none.
   */
  #towardEnemies({ timeline, ships }: Moment, own: Ship): Vector3 {
    const teamOf = ({ state }: Ship): number | undefined => timeline.roster.get(state.shipId)?.team;
    const enemies = [...ships.values()].filter(
      (ship) => teamOf(ship) !== teamOf(own) && !ship.state.sunk,
    );
    const middle = enemies.reduce(
      (sum, { positionM }) => sum.addScaledVector(vector(positionM), 1 / enemies.length),
      new Vector3(),
    );
    const direction = middle.sub(own.positionM).setY(0);
    return direction.length() > 1 ? direction : new Vector3(1, 0, 0);
  }

  #showPanels(moment: Moment): void {
    const { timeline, timeS } = moment;
    const { shipId } = this.#followed;
    this.#panelsAtMs = performance.now();
    this.#roster.show(this.#statuses, shipId);
    this.#score.show(this.#statuses, moment);
    this.#feed.show(timeS, this.#ownId || shipId);
    this.#signs.show(moment, this.#ownId || shipId);
    this.#ribbons.show(this.#feed.log.entries, this.#ownId || shipId, timeS);
    this.#minimap.show(moment, this.camera, shipId);
    if (timeline.ending)
      this.#ending ??= this.overlay.appendChild(scoreboard(timeline.ending, timeline));
    if (this.#ending) this.#ending.hidden = timeS < timeline.endS;
  }
}
