import { PassThrough } from "node:stream";
import type { Exit } from "@pstdio/contract";
import { deferred, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import type { ClientCallback, ClientChannel, PseudoTtyOptions } from "ssh2";
import { discardLateOutput, type RemoteOutput } from "../remote/output.ts";
import type { Connection } from "./connection.ts";
import { addressOf } from "./options.ts";

/** Asks the login shell to run `line`. Without a line, it asks for the server's own interactive shell. */
export type SessionRequest = { keepsStderrApart?: boolean | undefined } & (
  | { line: string; pty?: PseudoTtyOptions }
  | { line?: undefined; pty: PseudoTtyOptions }
);

/**
 * Makes the line with which the user's login shell runs a script. Between single quotes, fish reads a backslash as an
 * escape and other shells do not. So each backslash and quote is escaped outside the quotes, where all shells agree.
 */
export function shellLine(script: string): string {
  return `exec /bin/sh -c '${script.replace(/['\\]/g, "'\\$&'")}'`;
}

/** Wraps one of SSH's session channels, and records whether it ended with an exit or with a lost link. */
export class RemoteSession implements RemoteOutput {
  readonly output = new PassThrough();
  readonly stderr: PassThrough | undefined;
  readonly stream: ClientChannel;
  readonly #stopped = new AbortController();
  readonly #closed = deferred();
  exit: Exit | undefined;
  /** The error that broke the session. When it is set, some output may be missing. */
  failure: Error | undefined;

  /** Fires when the program takes no more input, which can be long before its output has been read. */
  readonly stopped: AbortSignal = this.#stopped.signal;
  readonly closed = this.#closed.promise;

  constructor(stream: ClientChannel, lost: AbortSignal, keepsStderrApart = false) {
    this.stream = stream;
    this.stderr = keepsStderrApart ? new PassThrough() : undefined;
    const fail = (error: Error): void => {
      // If the server had already closed the channel, all of its output has arrived, even if the reader is behind.
      if (!this.#isClosedByServer) this.failure ??= error;
      this.#stopped.abort();
    };
    const forget = onAbort(lost, () => fail(lost.reason));
    stream.on("error", fail);
    stream.on("exit", (code: number | null, signal?: string) => {
      // For a signal that the protocol does not name, OpenSSH sends "SIG@openssh.com".
      this.exit = { code, signal: signal && !signal.includes("@") ? signal : null };
      this.#stopped.abort();
    });
    let open = 2;
    stream.pipe(this.output, { end: false });
    stream.stderr.pipe(this.stderr ?? this.output, { end: false });
    for (const source of [stream, stream.stderr]) {
      source.once("close", () => {
        if (--open > 0) return;
        forget();
        this.output.end();
        this.stderr?.end();
        this.#stopped.abort();
        this.#closed.resolve();
      });
    }
  }

  get #isClosedByServer(): boolean {
    return (this.stream.incoming as { state?: string }).state === "closed";
  }

  /**
   * Resolves once the server has had room for the bytes. After the exit they are dropped, as a terminal would drop
   * them.
   */
  async write(bytes: Uint8Array): Promise<void> {
    if (!this.stopped.aborted && !this.#isClosedByServer) {
      // ssh2 never calls back for a channel that has closed.
      const written = new Promise((resolve) => this.stream.write(bytes, resolve));
      await unlessAborted(written, this.stopped).catch(() => {});
    }
    if (this.failure) throw this.failure;
  }

  endInput(): void {
    if (!this.stopped.aborted) this.stream.eof();
  }

  /** Drops the unread output and closes the channel, which hangs up its terminal. */
  close(): Promise<void> {
    for (const source of [this.stream, this.stream.stderr]) source.unpipe().resume();
    this.#stopped.abort();
    this.stream.close();
    return this.closed;
  }
}

/** Leaves a session open for its command's background children, until the server ends it or its place is needed. */
export function linger({ lingering }: Connection, session: RemoteSession): void {
  discardLateOutput(session);
  lingering.add(session);
  void session.closed.then(() => lingering.delete(session));
}

export async function openSession(connection: Connection, request: SessionRequest): Promise<RemoteSession> {
  const [oldest] = connection.lingering;
  try {
    // Try twice. OpenSSH goes on counting a closed session until it has handled the packets that came with the close.
    return await requestSession(connection, request).catch((error) => {
      if (isRpcError(error, "busy")) return requestSession(connection, request);
      throw error;
    });
  } catch (error) {
    if (!oldest || !isRpcError(error, "busy")) throw error;
    connection.lingering.delete(oldest);
    await connection.within("close the channel", oldest.close());
    return openSession(connection, request);
  }
}

function requestSession(
  connection: Connection,
  { line, pty, keepsStderrApart }: SessionRequest,
): Promise<RemoteSession> {
  const { client, lost, settings } = connection;
  return new Promise((resolve, reject) => {
    lost.throwIfAborted();
    const onAnswer: ClientCallback = (error, stream) => {
      if (!error) resolve(new RemoteSession(stream, lost, keepsStderrApart));
      else reject(lost.aborted ? lost.reason : refusal(error, addressOf(settings)));
    };
    if (line === undefined) client.shell(pty, onAnswer);
    else client.exec(line, { pty }, onAnswer);
  });
}

function refusal(error: Error, address: string): RpcError {
  if (!("reason" in error)) return new RpcError("unavailable", `${address} refused the request: ${error.message}`);
  return new RpcError(
    "busy",
    `${address} refused another session. Close one, or raise MaxSessions on the server. ${error.message}`,
  );
}
