/** Only recent samples are kept, because match time falls behind on an overloaded server. */
const SAMPLES_MAX = 5;

export const nowS = (): number => performance.now() / 1000;

/**
 * Estimates match time from pings. It uses the recent sample with the shortest round trip, whose
 * error is at most half of that round trip.
 */
export class MatchClock {
  #samples: { roundTripS: number; offsetS: number }[] = [];

  add(sentS: number, matchTimeS: number, receivedS: number): void {
    const sample = { roundTripS: receivedS - sentS, offsetS: matchTimeS - (sentS + receivedS) / 2 };
    this.#samples = [...this.#samples, sample].slice(-SAMPLES_MAX);
  }

  timeS(localS: number): number | undefined {
    if (this.#samples.length === 0) return undefined;
    return localS + this.#samples.reduce((a, b) => (b.roundTripS < a.roundTripS ? b : a)).offsetS;
  }
}
