import type { v1 } from "@broadside/client";

import { setChildren, button, el, meter, setShare, setText } from "../page/dom.js";
import { title, integerText } from "../page/format.js";
import type { Moment } from "../scene/moment.js";
import { sunkForS } from "../scene/wrecks.js";
import { inTeamColor, shipName, teamMark } from "./labels.js";

/** A ship's status. For a ship that is out of sight, it is the last one seen. */
export interface ShipStatus {
  joined: v1.ShipJoined;
  hitPoints: number;
  hitPointsMax: number;
  isSunk: boolean;
  isSeen: boolean;
}

/** A ship that cannot sink has a full bar. */
export const healthOf = ({ hitPoints, hitPointsMax }: ShipStatus): number =>
  hitPointsMax > 0 ? hitPoints / hitPointsMax : 1;

export function statusesAt(moment: Moment, content: v1.Content, last: ShipStatus[]): ShipStatus[] {
  const known = new Map(last.map((status) => [status.joined.shipId, status]));
  const statuses = moment.timeline.rosterAt(moment.timeS).map((joined) => {
    const ship = moment.ships.get(joined.shipId);
    const before = known.get(joined.shipId);
    const hitPointsMax =
      content.shipClasses.find(({ name }) => name === joined.shipClass)?.hitPoints ?? 0;
    const isSunk = ship ? sunkForS(moment, ship) > 0 : (before?.isSunk ?? false);
    const hitPoints = isSunk ? 0 : (ship?.state.hitPoints ?? before?.hitPoints ?? hitPointsMax);
    return { joined, hitPoints, hitPointsMax, isSunk, isSeen: ship !== undefined };
  });
  return statuses.sort((a, b) => a.joined.team - b.joined.team || b.hitPointsMax - a.hitPointsMax);
}

interface Line {
  element: HTMLButtonElement;
  bar: HTMLElement;
  figure: HTMLElement;
}

/** Lists every ship with its hit points. A click follows that ship. */
export class Roster {
  readonly element = el("aside", { className: "panel roster", ariaLabel: "Ships" });
  readonly #lines = new WeakMap<v1.ShipJoined, Line>();

  constructor(private readonly follow: (shipId: number) => void) {}

  show(statuses: ShipStatus[], followedId: number): void {
    const elements = statuses.map((status, i) => {
      const { joined, hitPoints, isSunk, isSeen } = status;
      const { element, bar, figure } = this.#lines.get(joined) ?? this.#add(joined);
      setShare(bar, healthOf(status));
      setText(figure, isSunk ? "sunk" : status.hitPointsMax > 0 ? integerText(hitPoints) : "");
      element.disabled = !isSeen;
      element.ariaCurrent = joined.shipId === followedId ? "true" : null;
      element.classList.toggle("sunk", isSunk);
      element.classList.toggle("first", i > 0 && statuses[i - 1]?.joined.team !== joined.team);
      return element;
    });
    setChildren(this.element, elements);
    this.element.hidden = elements.length === 0;
  }

  #add(joined: v1.ShipJoined): Line {
    const [bar, figure] = [meter(), el("span", "hit-points")];
    const element = button(teamMark(joined.team), () => this.follow(joined.shipId), "plain");
    element.append(shipName(joined), el("span", "dim clip", title(joined.shipClass)), figure, bar);
    const line = { element: inTeamColor(element, joined.team), bar, figure };
    this.#lines.set(joined, line);
    return line;
  }
}
