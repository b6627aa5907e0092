import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { KubeConfig, V1Status } from "@kubernetes/client-node";
import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { deferred } from "@pstdio/plumbing/async";
import { type ClientOptions, WebSocket } from "ws";
import { discardLateOutput, type RemoteOutput } from "../remote/output.ts";
import { UNANSWERED_PROBES } from "../remote/timeouts.ts";
import type { Pod } from "./pod.ts";

// The official client's `Exec` has no backpressure and no timeout, and it drops the reason for a refusal. So the client
// supplies only the address and the credentials, and this file speaks the protocol.

/** The first version of the protocol that can close a program's input. Kubernetes has had it on since 1.30. */
const CLOSING_PROTOCOL = "v5.channel.k8s.io";
const PROTOCOLS = [CLOSING_PROTOCOL, "v4.channel.k8s.io"];
/** The first byte of each frame says which stream it belongs to. */
const CHANNELS = { stdin: 0, stdout: 1, stderr: 2, status: 3, resize: 4, close: 255 };
/**
 * Once this much input has been sent, it may be stuck at a program that is not reading, with our probes queued behind
 * it.
 */
const BLOCKING_INPUT_BYTES = 1024;
/** Kubernetes ends a stream after four hours with no data message. Pings do not count, but empty messages do. */
const EMPTY_MESSAGE_MS = 3_600_000;
/** How many streams stay open for background children, over all pods. Beyond that the oldest is closed. */
const MAX_LINGERING = 128;

/** The socket of a slow reader is paused and resumed by turns, so it counts as behind for this long after a pause. */
const BEHIND_MS = 1000;

const lingering = new Set<ExecStream>();

/** How a stream ended: with its program's exit code, or with the reason why that is not known. */
export type ExecEnd = { code: number } | { failure: string };

interface ExecRequest {
  container: string | undefined;
  script: string;
  hasTerminal: boolean;
  hasInput: boolean;
  keepsStderrApart?: boolean;
}

/** Starts a script with the pod's `/bin/sh`. */
export function openExec(pod: Pod, request: ExecRequest): Promise<ExecStream> {
  return pod.access.request((config) => connect(pod, config, request));
}

async function connect(pod: Pod, config: KubeConfig, request: ExecRequest): Promise<ExecStream> {
  const { container, script, hasTerminal, hasInput, keepsStderrApart = false } = request;
  const query = new URLSearchParams({
    stdout: "true",
    ...(hasInput && { stdin: "true" }),
    ...(hasTerminal ? { tty: "true" } : { stderr: "true" }),
  });
  if (container) query.set("container", container);
  for (const word of ["/bin/sh", "-c", script]) query.append("command", word);
  const options: ClientOptions = { perMessageDeflate: false };
  await pod.within("give credentials", config.applyToHTTPSOptions(options));

  const socket = new WebSocket(
    `${pod.access.server}/api/v1/namespaces/${pod.namespace}/pods/${pod.name}/exec?${query}`,
    PROTOCOLS,
    options,
  );
  const stream = new ExecStream(socket, pod, keepsStderrApart);
  const opening = new Promise((resolve, reject) => {
    socket.on("open", resolve).on("error", (error) => reject(pod.unreachable(error)));
    socket.on("unexpected-response", (_, response) => {
      text(response).then((body) => reject(pod.refusal(response.statusCode, body)), reject);
    });
  });
  try {
    await pod.within("answer", opening);
    return stream;
  } catch (error) {
    stream.close();
    throw error;
  }
}

/** Runs a script to its end, and returns its output. */
export async function runScript(pod: Pod, container: string | undefined, script: string): Promise<string> {
  const stream = await openExec(pod, { container, script, hasTerminal: false, hasInput: false });
  const [output, end] = await pod
    .within("answer", Promise.all([text(stream.output), stream.ended]))
    .finally(() => stream.close());
  if ("failure" in end) throw pod.cannotRunShell(end.failure);
  return output;
}

/** Carries one program's input and output over one WebSocket. Closing it does not end the program. */
export class ExecStream implements RemoteOutput {
  readonly output = this.#readable();
  readonly stderr: Readable | undefined;
  /** The streams whose readers are behind. The socket is paused while there is one. */
  readonly #full = new Set<Readable>();
  readonly #socket: WebSocket;
  readonly #pod: Pod;
  readonly #ended = deferred<ExecEnd>();
  readonly #timer: NodeJS.Timeout;
  #connection: Socket | undefined;
  #resumedAt = -Infinity;
  #isOver = false;
  #unanswered = 0;
  #quietMs = 0;
  #inputSinceAnswer = 0;

  readonly ended = this.#ended.promise;

  constructor(socket: WebSocket, pod: Pod, keepsStderrApart: boolean) {
    this.stderr = keepsStderrApart ? this.#readable() : undefined;
    this.#socket = socket;
    this.#pod = pod;
    socket.on("message", (frame: Buffer) => this.#receive(frame[0], frame.subarray(1)));
    socket.on("upgrade", (response) => {
      this.#connection = response.socket;
    });
    socket.on("pong", () => {
      this.#unanswered = this.#inputSinceAnswer = 0;
    });
    socket.on("error", () => {}).on("close", () => this.#end({ failure: "the connection was lost" }));
    this.#timer = setInterval(() => void this.#probe(), pod.keepaliveMs).unref();
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Whether output may be waiting on the server's side of the link. */
  get isBehind(): boolean {
    return !this.#isOver && (this.#socket.isPaused || performance.now() - this.#resumedAt < BEHIND_MS);
  }

  /**
   * Resolves once the link has had room for the bytes. After the end they are dropped, as a terminal would drop them.
   */
  write(bytes: Uint8Array): Promise<void> {
    this.#inputSinceAnswer += bytes.length;
    return this.#send(CHANNELS.stdin, bytes);
  }

  get canEndInput(): boolean {
    return this.#socket.protocol === CLOSING_PROTOCOL;
  }

  endInput(): Promise<void> {
    return this.#send(CHANNELS.close, Buffer.of(CHANNELS.stdin));
  }

  resize(cols: number, rows: number): Promise<void> {
    return this.#send(CHANNELS.resize, Buffer.from(JSON.stringify({ Width: cols, Height: rows })));
  }

  close(): void {
    this.#end({ failure: "the stream was closed" });
  }

  /** Leaves the stream open for a command's background children, without keeping the process alive. */
  linger(): void {
    // Input that is stuck in the socket would keep the process alive.
    if (this.#isOver || this.#socket.bufferedAmount > 0) return this.close();
    this.#connection?.unref();
    discardLateOutput(this);
    lingering.add(this);
    const [oldest] = lingering;
    if (lingering.size > MAX_LINGERING) oldest?.close();
  }

  #send(channel: number, bytes: Uint8Array): Promise<void> {
    return new Promise((resolve) => this.#socket.send(Buffer.concat([Buffer.of(channel), bytes]), () => resolve()));
  }

  #receive(channel: number | undefined, bytes: Buffer): void {
    if (this.#isOver) return;
    this.#putOffProbes();
    if (bytes.length === 0) return;
    if (channel === CHANNELS.status) this.#end(endIn(bytes));
    else if (channel === CHANNELS.stdout) this.#push(this.output, bytes);
    else if (channel === CHANNELS.stderr) this.#push(this.stderr ?? this.output, bytes);
  }

  #push(stream: Readable, bytes: Buffer): void {
    if (stream.push(bytes)) return;
    this.#full.add(stream);
    this.#socket.pause();
  }

  #readable(): Readable {
    const stream: Readable = new Readable({
      highWaterMark: MAX_CHUNK_BYTES,
      read: () => {
        this.#full.delete(stream);
        if (this.#full.size > 0 || !this.#socket.isPaused) return;
        this.#socket.resume();
        this.#resumedAt = performance.now();
        if (!this.#isOver) this.#putOffProbes();
      },
    });
    return stream;
  }

  /**
   * The API server closes its socket as soon as it has written a program's last output. Anything that we send after that
   * resets the connection, and loses what we have yet to read. So probes go out only on a stream that has gone quiet.
   */
  #putOffProbes(): void {
    this.#unanswered = this.#quietMs = 0;
    this.#timer.refresh();
  }

  async #probe(): Promise<void> {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#quietMs += this.#pod.keepaliveMs;
    if (this.#quietMs >= EMPTY_MESSAGE_MS && this.#socket.bufferedAmount === 0) {
      this.#quietMs = 0;
      this.#socket.send(Buffer.alloc(0));
    }
    // A paused socket would not see the answer, so do not count this probe.
    if (this.#socket.isPaused) return;
    if (this.#unanswered++ < UNANSWERED_PROBES) return this.#socket.ping();
    // If the probes may only be stuck behind input, check the link with a request of its own.
    if (this.#inputSinceAnswer >= BLOCKING_INPUT_BYTES && (await this.#pod.isReachable())) return;
    this.#end({ failure: `the API server did not answer ${UNANSWERED_PROBES} keepalives in a row` });
  }

  #end(end: ExecEnd): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearInterval(this.#timer);
    lingering.delete(this);
    this.#ended.resolve(end);
    this.output.push(null);
    this.stderr?.push(null);
    this.#socket.terminate();
  }
}

function endIn(frame: Buffer): ExecEnd {
  try {
    const { status, message = "no reason was given", details }: V1Status = JSON.parse(frame.toString());
    const code = status === "Success" ? "0" : details?.causes?.find(({ reason }) => reason === "ExitCode")?.message;
    return code === undefined ? { failure: message } : { code: Number(code) };
  } catch {
    return { failure: "the API server sent a status that is not JSON" };
  }
}
