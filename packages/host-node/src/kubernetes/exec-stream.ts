import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { V1Status } from "@kubernetes/client-node";
import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { deferred } from "@pstdio/plumbing/async";
import { type ClientOptions, WebSocket } from "ws";
import { UNANSWERED_PROBES } from "../remote/timeouts.ts";
import type { Pod } from "./pod.ts";

// The official client's `Exec` has no backpressure and no timeout, and it drops the reason for a refusal. So the client
// supplies only the address and the credentials, and this file speaks the protocol.

const PROTOCOLS = ["v5.channel.k8s.io", "v4.channel.k8s.io"];
/** The first byte of each frame says which stream it belongs to. */
const CHANNELS = { stdin: 0, stdout: 1, stderr: 2, status: 3, resize: 4 };
/**
 * Once this much input has been sent, it may be stuck at a program that is not reading, with our probes queued behind
 * it.
 */
const BLOCKING_INPUT_BYTES = 1024;

/** How a stream ended: with its program's exit code, or with the reason why that is not known. */
export type ExecEnd = { code: number } | { failure: string };

interface ExecRequest {
  container: string | undefined;
  script: string;
  hasTerminal: boolean;
}

/** Starts a script with the pod's `/bin/sh`. */
export async function openExec(pod: Pod, { container, script, hasTerminal }: ExecRequest): Promise<ExecStream> {
  const query = new URLSearchParams({
    stdout: "true",
    ...(hasTerminal ? { stdin: "true", tty: "true" } : { stderr: "true" }),
  });
  if (container) query.set("container", container);
  for (const word of ["/bin/sh", "-c", script]) query.append("command", word);
  const options: ClientOptions = { perMessageDeflate: false };
  await pod.within("give credentials", pod.config.applyToHTTPSOptions(options));

  const socket = new WebSocket(
    `${pod.server}/api/v1/namespaces/${pod.namespace}/pods/${pod.name}/exec?${query}`,
    PROTOCOLS,
    options,
  );
  const stream = new ExecStream(socket, pod);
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
  const stream = await openExec(pod, { container, script, hasTerminal: false });
  const [output, end] = await pod
    .within("answer", Promise.all([text(stream.output), stream.ended]))
    .finally(() => stream.close());
  if ("failure" in end) throw pod.cannotRunShell(end.failure);
  return output;
}

/** Carries one program's input and output over one WebSocket. Closing it does not end the program. */
export class ExecStream {
  /** The program's stdout and stderr together. It ends after their last byte, however the stream ended. */
  readonly output = new Readable({ highWaterMark: MAX_CHUNK_BYTES, read: () => this.#socket.resume() });
  readonly #socket: WebSocket;
  readonly #pod: Pod;
  readonly #ended = deferred<ExecEnd>();
  readonly #timer: NodeJS.Timeout;
  #isOver = false;
  #unanswered = 0;
  #inputSinceAnswer = 0;

  readonly ended = this.#ended.promise;

  constructor(socket: WebSocket, pod: Pod) {
    this.#socket = socket;
    this.#pod = pod;
    socket.on("message", (frame: Buffer) => this.#receive(frame[0], frame.subarray(1)));
    socket.on("pong", () => {
      this.#unanswered = this.#inputSinceAnswer = 0;
    });
    socket.on("error", () => {}).on("close", () => this.#end({ failure: "the connection was lost" }));
    this.#timer = setInterval(() => void this.#probe(), pod.keepaliveMs).unref();
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /**
   * Resolves once the link has had room for the bytes. After the end they are dropped, as a terminal would drop them.
   */
  write(bytes: Uint8Array): Promise<void> {
    this.#inputSinceAnswer += bytes.length;
    return this.#send(CHANNELS.stdin, bytes);
  }

  resize(cols: number, rows: number): Promise<void> {
    return this.#send(CHANNELS.resize, Buffer.from(JSON.stringify({ Width: cols, Height: rows })));
  }

  close(): void {
    this.#end({ failure: "the stream was closed" });
  }

  #send(channel: number, bytes: Uint8Array): Promise<void> {
    return new Promise((resolve) => this.#socket.send(Buffer.concat([Buffer.of(channel), bytes]), () => resolve()));
  }

  #receive(channel: number | undefined, bytes: Buffer): void {
    this.#unanswered = 0;
    if (this.#isOver || bytes.length === 0) return;
    if (channel === CHANNELS.status) this.#end(endIn(bytes));
    else if ((channel === CHANNELS.stdout || channel === CHANNELS.stderr) && !this.output.push(bytes))
      this.#socket.pause();
  }

  async #probe(): Promise<void> {
    // A paused socket would not see the answer, so do not count this probe.
    if (this.#socket.readyState !== WebSocket.OPEN || this.#socket.isPaused) return;
    if (this.#unanswered++ < UNANSWERED_PROBES) return this.#socket.ping();
    // If the probes may only be stuck behind input, check the link with a request of its own.
    if (this.#inputSinceAnswer >= BLOCKING_INPUT_BYTES && (await this.#pod.isReachable())) return;
    this.#end({ failure: `the API server did not answer ${UNANSWERED_PROBES} keepalives in a row` });
  }

  #end(end: ExecEnd): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearInterval(this.#timer);
    this.#ended.resolve(end);
    this.output.push(null);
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
