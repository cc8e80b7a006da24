// Runs the real server on free loopback ports, with a proxy that can simulate network failures.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const PROGRAM = process.env.BROADSIDE_PROGRAM;

export const TIMEOUT_MS = 90_000;

export const broadside = (...args) => execFileSync(PROGRAM, args, { encoding: "utf8" });

/** Polls `find` until it returns a truthy value, and returns that value. */
export async function until(find) {
  for (const giveUpMs = Date.now() + TIMEOUT_MS; Date.now() < giveUpMs; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${find}`);
}

export class Server {
  /** Starts a server that stops when the test `t` ends. */
  static async start(t, config = "", files = {}, program = PROGRAM) {
    const server = new Server();
    server.program = program;
    server.folder = mkdtempSync(join(tmpdir(), "broadside-"));
    for (const [name, text] of Object.entries({
      ...files,
      "server.toml": `drain_s = 0\n${config}`,
    })) {
      mkdirSync(dirname(join(server.folder, name)), { recursive: true });
      writeFileSync(join(server.folder, name), text);
    }
    t.after(async () => {
      await server.kill();
      rmSync(server.folder, { recursive: true });
    });
    await server.launch();
    return server;
  }

  /** Starts the process, on new ports each time. */
  async launch() {
    const args = ["serve", "--port", "0", "--config", "server.toml"];
    this.process = spawn(this.program, args, { cwd: this.folder });
    let log = "";
    this.process.stderr.on("data", (text) => (log += text));
    for await (const line of createInterface(this.process.stdout)) {
      if (line.startsWith("web on")) return (this.port = Number(line.split(":").at(-1)));
    }
    throw new Error(`the server did not start: ${log}`);
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  get url() {
    return `ws://127.0.0.1:${this.port}/ws`;
  }

  token(player, ...args) {
    return broadside(
      "token",
      "--secret-file",
      join(this.folder, "secret"),
      "--player",
      player,
      ...args,
    ).trim();
  }
}

export class Proxy {
  #sockets = new Set();
  #held;

  static async before(t, server) {
    const proxy = new Proxy();
    const listener = createServer((near) => {
      near.on("error", () => near.destroy());
      const carry = () => proxy.#carry(near, connect(server.port, "127.0.0.1"));
      if (proxy.#held) proxy.#held.push(carry);
      else carry();
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    proxy.port = listener.address().port;
    proxy.url = `ws://127.0.0.1:${proxy.port}/ws`;
    t.after(() => {
      proxy.cut();
      listener.close();
    });
    return proxy;
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Keeps the current connections open, but stops forwarding their data. */
  mute() {
    for (const socket of this.#sockets) socket.unpipe();
  }

  /** New connections wait for `release`. */
  hold() {
    this.#held = [];
  }

  release() {
    for (const carry of this.#held) carry();
    this.#held = undefined;
  }

  #carry(near, far) {
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.add(from.setNoDelay());
      from.on("error", () => from.destroy());
      from.on("close", () => this.#sockets.delete(from) && to.end());
      from.pipe(to);
    }
  }
}
