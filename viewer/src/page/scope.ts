/** A lifetime. Listeners, timers and cleanups that are registered with it end when it closes. */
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

  /** Runs `cleanUp` when the scope closes, or at once if it has already closed. */
  defer(cleanUp: () => void): void {
    if (this.isClosed) cleanUp();
    else this.signal.addEventListener("abort", cleanUp, { once: true });
  }

  /** Returns a scope that closes with this one, and can also be closed earlier. */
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
