/** Counts the items at or before this time. They must be sorted by time. */
export function countUpTo(items: readonly { timeS: number }[], timeS: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.timeS ?? Infinity) <= timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}

export interface Change<Value> {
  timeS: number;
  value: Value;
}

/** The changes of one value over time. */
export class History<Value> {
  readonly #changes: Change<Value>[] = [];

  add(timeS: number, value: Value): void {
    this.#changes.splice(countUpTo(this.#changes, timeS), 0, { timeS, value });
  }

  /** Returns the last change at or before this time. */
  at(timeS: number): Change<Value> | undefined {
    return this.#changes[countUpTo(this.#changes, timeS) - 1];
  }

  /** Keeps the change that holds at this time, and all later ones. */
  forgetBefore(timeS: number): void {
    this.#changes.splice(0, countUpTo(this.#changes, timeS) - 1);
  }
}
