// Words for what the rules add to a plain hit: gaps, edges, caps, turns, break-ups and duds.
import { v1 } from "@broadside/client";

import { percent, tenthsText } from "../page/format.js";

export const armorKindText = (kind: v1.ArmorKind): string =>
  kind === v1.ArmorKind.FACE_HARDENED ? "face-hardened" : "homogeneous";

/** Returns phrases whose subject is the shell, such as "lost its cap". */
export function remarksOn({ kind }: v1.Event): string[] {
  const remarks: (string | false | undefined)[] = [];
  if (kind.case === "plateHit") {
    const { opening, pathMm, uncappedExtraShare, turnDeg, losesCap, breaksUp } = kind.value;
    remarks.push(
      opening.case && `did not fit a gap of ${tenthsText(opening.value)} mm`,
      pathMm > 0 && `entered an edge, with ${tenthsText(pathMm)} mm of steel ahead`,
      uncappedExtraShare > 0 &&
        `had no cap, so the plate was ${percent(uncappedExtraShare)} thicker`,
      turnDeg >= 0.05 && `turned by ${tenthsText(turnDeg)}°`,
      losesCap && "lost its cap",
      breaksUp && "broke up",
    );
  } else if (kind.case === "waterEntered") {
    const { skipVelocityMps, fallDeg } = kind.value;
    remarks.push(skipVelocityMps && `skipped off the sea at ${tenthsText(fallDeg)}°`);
  } else if (kind.case === "shellEnded") {
    remarks.push(kind.value.hasFaultyFuze && "was a dud");
  }
  return remarks.filter((remark) => typeof remark === "string");
}

const LIST = new Intl.ListFormat("en");

/** Returns a sentence, or "" if there is nothing to say. */
export const remarksText = (remarks: string[]): string =>
  remarks.length > 0 ? `It ${LIST.format(remarks)}.` : "";

const SINKING_VERBS = new Map([
  [v1.SinkingCause.FOUNDERED, "foundered"],
  [v1.SinkingCause.CAPSIZED, "capsized"],
]);

/** Returns "foundered" or "capsized", or undefined for a ship that ran out of hit points. */
export const sinkingVerb = ({ cause }: v1.ShipSunk): string | undefined => SINKING_VERBS.get(cause);
