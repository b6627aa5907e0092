import { setMaxListeners } from "node:events";
import { Socket } from "node:net";
import { deferred, ignorable } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import ssh2, { type AnyAuthMethod } from "ssh2";
import { UNANSWERED_PROBES, withinTime } from "../remote/timeouts.ts";
import { describeCredentials, inTurn } from "./credentials.ts";
import { type HostTrust, loadHostTrust } from "./host-trust.ts";
import { addressOf, type Settings } from "./options.ts";

const SOCKET_FAULTS: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  ENOTFOUND: "no machine has that name",
};

/** A probe that has had no answer for this long suggests a dead link. A wrong guess costs only one more login. */
const LATE_ANSWER_MS = 2000;

/**
 * One login to a server, from the first packet until the link is lost. It keeps the process alive only while someone
 * holds it.
 */
export class Connection {
  readonly client = new ssh2.Client();
  readonly settings: Settings;
  /** The sessions that stay open only for the background children of a command that has ended, oldest first. */
  readonly lingering = new Set<{ close(): Promise<void> }>();
  readonly #socket = new Socket();
  readonly #ready = deferred();
  readonly #lost = new AbortController();
  #isLoggedIn = false;
  #isRetired = false;
  #holders = 0;
  /** The first probe since the server was last heard, and how much it had sent by then. */
  #probe: { at: number; bytesRead: number } | undefined;
  /** This is the login's deadline at first, and the keepalive after the login. */
  #timer: NodeJS.Timeout | undefined;

  readonly ready = ignorable(this.#ready.promise);
  /**
   * Fires with the cause of the loss. It does so before ssh2 closes the channels, which would look like an ordinary
   * end.
   */
  readonly lost: AbortSignal = this.#lost.signal;

  constructor(settings: Settings, methods: AnyAuthMethod[]) {
    this.settings = settings;
    setMaxListeners(0, this.lost);
    this.#logIn(methods).catch((error) => this.drop(messageOf(error)));
  }

  /** Keeps the process alive until the returned function is called. Call that function only once. */
  hold(): () => void {
    if (this.#holders++ === 0) this.#socket.ref();
    return () => {
      if (--this.#holders > 0) return;
      const isNeeded = this.#isLoggedIn && (!this.#isRetired || this.lingering.size > 0);
      if (isNeeded) this.#socket.unref();
      else this.drop("nobody is waiting for it any more");
    };
  }

  /** Whether the link looks dead, although its sessions have not been given up yet. */
  get isSilent(): boolean {
    const probe = this.#probe;
    return probe?.bytesRead === this.#socket.bytesRead && performance.now() - probe.at > LATE_ANSWER_MS;
  }

  /** Closes the connection once its sessions have ended. */
  retire(): void {
    const release = this.hold();
    this.#isRetired = true;
    release();
  }

  /** Settles as `work` does, unless the link is lost or the server takes too long to do `what`. */
  within<Value>(what: string, work: Promise<Value>): Promise<Value> {
    return withinTime(this.settings.timeoutMs, `${addressOf(this.settings)} did not ${what}`, work, this.lost);
  }

  drop(cause: string): void {
    if (this.lost.aborted) return;
    const what = this.#isLoggedIn ? "Lost the SSH connection to" : "Cannot connect to";
    const error = new RpcError("failed", `${what} ${addressOf(this.settings)}: ${cause}`);
    clearTimeout(this.#timer);
    this.#ready.reject(error);
    this.#lost.abort(error);
    this.client.end();
    this.#socket.destroy();
  }

  async #logIn(methods: AnyAuthMethod[]): Promise<void> {
    const { host, port, username } = this.settings;
    const trust = await loadHostTrust(this.settings);
    if (this.lost.aborted) return;
    this.#startDeadline();
    this.#listen();
    this.client.connect({
      sock: this.#socket.connect({ host, port }).setNoDelay(true),
      username,
      authHandler: inTurn(methods),
      algorithms: { serverHostKey: trust.algorithms },
      hostVerifier: this.#verifier(trust),
      readyTimeout: 0,
    });
  }

  #listen(): void {
    let agentFault = "";
    const onClosed = (): void => this.drop("the server closed the connection");
    this.client.on("end", onClosed).on("close", onClosed);
    this.client.on("change password", () => this.drop("the password has expired"));
    this.client.on("error", (error: Error & { level?: string; code?: string }) => {
      // ssh2 goes on to the next method after a fault in the agent.
      if (error.level === "agent") agentFault = ` (${error.message})`;
      else if (error.level === "client-authentication") {
        this.drop(`the server did not accept ${describeCredentials(this.settings)}${agentFault}`);
      } else this.drop(SOCKET_FAULTS[error.code ?? ""] ?? (error.message || String(error.code)));
    });
    this.client.on("ready", () => {
      if (this.lost.aborted) return;
      this.#isLoggedIn = true;
      clearTimeout(this.#timer);
      this.#keepAlive();
      this.#ready.resolve();
    });
  }

  #verifier(trust: HostTrust): (key: Buffer, answer: (isTrusted: boolean) => void) => void {
    let accepted: Buffer | undefined;
    return (key, answer) => {
      // The server presents its key again whenever the session keys are renewed.
      if (accepted) return answer(accepted.equals(key));
      // Stop the deadline, because `verifyHostKey` may be waiting for a person.
      clearTimeout(this.#timer);
      trust
        .check(key)
        .then(() => {
          if (this.lost.aborted) return;
          accepted = Buffer.from(key);
          this.#startDeadline();
          answer(true);
        })
        .catch((error) => this.drop(messageOf(error)));
    };
  }

  #startDeadline(): void {
    const { timeoutMs } = this.settings;
    this.#timer = setTimeout(() => this.drop(`the server did not answer within ${timeoutMs} ms`), timeoutMs);
  }

  /** ssh2's own keepalive would keep an idle process alive, and does not count output as a sign of life. */
  #keepAlive(): void {
    const { _protocol: protocol } = this.client as unknown as { _protocol?: { ping?(): void } };
    const ping = protocol?.ping?.bind(protocol);
    if (!ping) return this.drop("this version of ssh2 has no keepalive that pstdio can use. Install ssh2@1.17");
    let unanswered = 0;
    this.#timer = setInterval(() => {
      const { bytesRead } = this.#socket;
      if (bytesRead !== this.#probe?.bytesRead) {
        unanswered = 0;
        this.#probe = { at: performance.now(), bytesRead };
      }
      if (unanswered++ < UNANSWERED_PROBES) ping();
      else this.drop(`the server did not answer ${UNANSWERED_PROBES} keepalives in a row`);
    }, this.settings.keepaliveMs).unref();
  }
}
