import type { GameState, Ship, Timeline, v1, Zone } from "@broadside/client";

/** A match's state at one time. */
export interface Moment {
  timeline: Timeline;
  settings?: v1.MatchSettings;
  timeS: number;
  /** The visible ships, by id. */
  ships: Map<number, Ship>;
  game: GameState;
}

/** Returns the zones that count in this match, each with its circle on the map. */
export const zonesOf = ({ game, settings }: Moment): (Zone & { circle: v1.Zone })[] =>
  game.zones.flatMap((zone) => {
    const circle = settings?.seaMap?.zones[zone.state.zone];
    return circle ? [{ ...zone, circle }] : [];
  });
