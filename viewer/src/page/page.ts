import { Client, ConnectionLost, v1, type ClientOptions, type Status } from "@broadside/client";

import { whileLoading } from "./notice.js";
import type { Scope } from "./scope.js";
import type { CanvasHost } from "./canvas_host.js";
import { token, TOKEN_BYTES_MAX } from "./token.js";

function showConnectionStatus(state: Status["state"], text: string): void {
  const status = document.querySelector<HTMLElement>("#connection");
  if (!status) return;
  status.dataset.state = state;
  status.textContent = text;
}

/** The context of a screen or a part of one: the canvas, a lifetime and an error handler. */
export class Page {
  constructor(
    readonly canvasHost: CanvasHost,
    readonly scope: Scope,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  child(): Page {
    return new Page(this.canvasHost, this.scope.child(), this.onFailure);
  }

  /**
   * Runs work in the background. If it fails while the scope is open, the error replaces the
   * screen.
   */
  run(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#fail(error));
  }

  /** Connects to the server that served the page. The client reconnects by itself after a drop. */
  async connect(options: ClientOptions = {}): Promise<Client> {
    if (new TextEncoder().encode(token()).length > TOKEN_BYTES_MAX) {
      const detail = `that is too long to be a token, which has at most ${TOKEN_BYTES_MAX} bytes`;
      throw new ConnectionLost(detail, v1.CloseReason.BAD_TOKEN);
    }
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const onStatus = (status: Status): void => {
      if (this.scope.isClosed) return;
      if (status.state === "closed") this.#fail(status.cause);
      else if (status.state === "away")
        showConnectionStatus("away", "Connection lost. Reconnecting…");
      else showConnectionStatus("present", "Connected");
    };
    const connecting = Client.connect(url.href, {
      name: "Viewer",
      ...options,
      token,
      onStatus,
      giveUpS: Infinity,
    });
    this.scope.defer(() => {
      showConnectionStatus("closed", "");
      connecting.then((client) => client.close()).catch(() => undefined);
    });
    const client = await whileLoading(this.scope, "Connecting…", connecting);
    onStatus({ state: "present" });
    return client;
  }

  #fail(error: unknown): void {
    if (!this.scope.isClosed) this.onFailure(error);
  }
}
