import { ignorable } from "@pstdio/plumbing/async";
import { isRpcError, type Peer } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createShellClient, type ShellClient } from "@pstdio/sdk/internal/shells";
import { Remembered } from "../session/remembered.ts";
import { requestKey, type TerminalRequest } from "../session/request.ts";
import { dialServer } from "../session/server-link.ts";
import { showBridgeSession } from "./bridge-source.ts";
import { sentence } from "./notice.ts";
import type { ServerAddress, TerminalViewSettings } from "./options.ts";
import { type SharedSession, showSharedSession } from "./shared-source.ts";
import type { ShownSession, Surface } from "./surface.ts";

const EXPIRED = "The shell expired, because it was left idle with no page showing it.";

const isExpiry = (error: unknown): boolean => isRpcError(error, "closed") && Object(error.data).expired === true;

/** The shell that a view asks a server for. */
export interface WantedShell {
  server: ServerAddress;
  request: TerminalRequest | undefined;
  /** The id of the view's element, which tells this view from the page's others after a reload. */
  slot: string;
}

/**
 * A view's shell on a server. If the grant allows, it is a temporary shell, which survives a reload. Otherwise it is a
 * bridge's session.
 */
export class ServerShell {
  readonly #surface: Surface;
  readonly #settings: () => TerminalViewSettings;
  readonly #takeEarlyKeys: () => string;
  readonly #remembered: Remembered;
  readonly #opened: Promise<void>;
  /** `"over"` is final: the shell has ended, the server has refused, or the view has been removed. */
  #phase: "opening" | "shown" | "over" = "opening";
  #client: ShellClient | undefined;
  /** The latest connection that the server has answered on. */
  #peer: Peer | undefined;
  #shellId: Promise<string | null | undefined> | undefined;
  #lastProblem = "";
  #shown: ShownSession | undefined;
  #isReleased = false;

  constructor(
    surface: Surface,
    wanted: WantedShell,
    settings: () => TerminalViewSettings,
    takeEarlyKeys: () => string,
  ) {
    this.#takeEarlyKeys = takeEarlyKeys;
    const { server, request, slot } = wanted;
    this.#surface = surface;
    this.#settings = settings;
    this.#remembered = new Remembered(JSON.stringify([server.url, server.path, slot, requestKey(request)]));
    this.#opened = this.#open(wanted).catch((error) => this.#fail(`The terminal could not start: ${sentence(error)}`));
  }

  async kill(): Promise<void> {
    // No shell is on its way while the server cannot be reached, and waiting for one would have no end.
    if (this.#phase === "opening" && this.#lastProblem) throw new Error(this.#lastProblem);
    await this.#opened;
    if (this.#phase === "shown") await this.#shown?.kill();
  }

  clear(): void {
    this.#shown?.clear?.();
  }

  release(): void {
    const { killOnUnmount = true } = this.#settings();
    const client = this.#client;
    this.#phase = "over";
    this.#isReleased = true;
    this.#shown?.release();
    this.#remembered.release(!killOnUnmount);
    // Wait for a shell that is still starting, since only its id can kill it.
    const shellId = this.#shellId ?? Promise.resolve(this.#remembered.value);
    const removing = killOnUnmount && shellId.then((id) => id && client?.remove(id));
    void ignorable(Promise.resolve(removing).finally(() => client?.close()));
  }

  async #open({ server, request }: WantedShell): Promise<void> {
    const { xterm } = this.#surface;
    const client = createShellClient(() => this.#dial(server));
    this.#client = client;
    const size = this.#surface.measure() ?? { cols: xterm.cols, rows: xterm.rows };
    const { command, cwd, env } = request ?? {};
    await client.connected();
    if (!command && !this.#isReleased) {
      this.#shellId = client.resume(this.#remembered.value, { ...size, cwd, env }).catch((error) => {
        // A bridge serves a grant that lacks `terminal`, and a device that runs no programs.
        const lacksPrograms = isRpcError(error, "unavailable") && error.reason !== "unreachable";
        if (isRpcError(error, "denied") || lacksPrograms) return undefined;
        throw error;
      });
    }
    const id = await this.#shellId;
    const earlier = this.#remembered.value;
    const hasExpired =
      id &&
      earlier &&
      id !== earlier &&
      (await client
        .peer()
        .call("terminal.modes", { id: earlier })
        .then(() => false, isExpiry));
    const early = this.#takeEarlyKeys();
    if (this.#phase === "over") return;
    if (id === null) throw new Error("the user did not allow a shell");
    this.#phase = "shown";
    if (id) {
      this.#remembered.value = id;
      const notice = hasExpired ? `${EXPIRED} This is a new one.` : "";
      this.#shown = showSharedSession(this.#surface, this.#sessionOf(client, id), this.#settings, notice);
    } else {
      const bridge = createTerminalSessionBridge(createGuestHost(client.peer()));
      this.#shown = showBridgeSession(this.#surface, bridge, request, this.#settings);
    }
    if (early) xterm.input(early, true);
  }

  #sessionOf(client: ShellClient, id: string): SharedSession {
    const end = (): void => {
      this.#phase = "over";
    };
    return {
      id,
      kill: () => client.peer().call("terminal.kill", { id }),
      view: (viewer) =>
        client.view(id, {
          ...viewer,
          exit(code, signal) {
            end();
            viewer.exit(code, signal);
          },
          error: (error) =>
            this.#fail(
              error.reason === "unknown-session"
                ? `${isExpiry(error) ? EXPIRED : "The shell has ended."} Reload the page for a new one.`
                : sentence(error),
            ),
        }),
    };
  }

  #dial(server: ServerAddress): Peer {
    const { peer, failure } = dialServer(server);
    peer.call("environment.get", {}).then(
      () => {
        this.#peer = peer;
      },
      () => {},
    );
    void peer.closed.then(async () => {
      if (this.#peer === peer || this.#phase === "over") return;
      const { message, isRefusal } = await failure();
      if (isRefusal) this.#fail(message);
      else if (this.#phase === "opening" && this.#peer?.signal.aborted !== false) this.#tell(message, true);
    });
    return peer;
  }

  #fail(message: string): void {
    if (this.#phase === "over") return;
    this.#phase = "over";
    this.#shown?.release();
    this.#client?.close();
    this.#tell(message, false);
  }

  #tell(message: string, isReconnecting: boolean): void {
    if (this.#isReleased) return;
    // Discard the keys typed so far, which would surprise the user if they reached a shell much later.
    this.#takeEarlyKeys();
    this.#surface.show("error", message, { isReconnecting });
    const isNew = message !== this.#lastProblem;
    this.#lastProblem = message;
    if (isNew) this.#settings().onError?.({ message });
  }
}
