/** Few, because an overloaded server lets its match time slip. */
const SAMPLES_MAX = 5;

export const nowS = (): number => performance.now() / 1000;

/**
 * A match's time, estimated from pings. Of the last few it trusts the one with the shortest round
 * trip, which cannot be wrong by more than half of that.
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
