/** A lifetime: what is begun within it ends when it closes. */
export class Scope {
  readonly #controller = new AbortController();

  /** For `addEventListener`. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get isClosed(): boolean {
    return this.signal.aborted;
  }

  close(): void {
    this.#controller.abort();
  }

  /** If it has closed already, this runs at once. */
  defer(cleanUp: () => void): void {
    if (this.isClosed) cleanUp();
    else this.signal.addEventListener("abort", cleanUp, { once: true });
  }

  /** One that can close sooner, but not later. */
  child(): Scope {
    const child = new Scope();
    if (this.isClosed) child.close();
    this.signal.addEventListener("abort", () => child.close(), { signal: child.signal });
    return child;
  }

  every(periodS: number, act: () => void): void {
    const timer = setInterval(act, 1000 * periodS);
    this.defer(() => clearInterval(timer));
  }

  /** Rejects if the scope has closed by then. */
  async sleep(durationS: number): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, 1000 * durationS));
    this.signal.throwIfAborted();
  }
}
