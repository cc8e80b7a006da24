import type { Page } from "./page.js";
import type { Scope } from "./scope.js";

/**
 * Runs one job at a time and keeps only the newest waiting job, so that a slider or the pointer
 * sends queries no faster than the server answers. A job's scope closes as soon as a newer job is
 * added.
 */
export class LatestJobRunner {
  #waiting?: () => Promise<void>;
  #scope?: Scope;
  #isBusy = false;

  constructor(private readonly page: Page) {}

  run(job: (scope: Scope) => Promise<void>): void {
    this.#scope?.close();
    const scope = (this.#scope = this.page.scope.child());
    this.#waiting = () => job(scope);
    if (!this.#isBusy) this.page.run(this.#drain());
  }

  async #drain(): Promise<void> {
    this.#isBusy = true;
    for (let job = this.#waiting; job; job = this.#waiting) {
      this.#waiting = undefined;
      await job();
    }
    this.#isBusy = false;
  }
}
