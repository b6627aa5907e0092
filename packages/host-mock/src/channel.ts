import { type Channel, type Exit, MAX_CHUNK_BYTES, type OpenRequest, type Output } from "@pstdio/contract";
import { deferred, Handlers } from "@pstdio/plumbing/async";
import { pieces } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { SufferFault } from "./faults.ts";

/**
 * The program's side of a channel on a mock device. A test uses it to play the program, and to see what the host has
 * done.
 */
export interface MockChannel {
  /** What the host asked the device to open: the command, folder, environment and size. */
  readonly request: OpenRequest;
  /** The command line, as the app wrote it, if `exec` opened this channel. */
  readonly line: string | undefined;
  /** Every write, as the provider received it. */
  readonly writes: readonly Uint8Array[];
  /** Everything written so far, as text. */
  readonly input: string;
  /** Resolves when `input` is complete, for a command of `exec`. The input of a terminal never ends. */
  readonly inputEnded: Promise<void>;
  /** Every size that the host has set since the channel opened. */
  readonly sizes: readonly { cols: number; rows: number }[];
  /** Every signal that the host has sent. A kill ends with `"SIGKILL"`, at the exit or after the grace. */
  readonly signals: readonly string[];
  /** Whether the host has closed the channel. */
  readonly closed: boolean;
  /** How often the host has called `close`. A correct host calls it once. */
  readonly closeCalls: number;
  /** Hands the host one chunk now, whatever its size, like a provider that ignores flow control. */
  emitRaw(chunk: Uint8Array): Promise<void>;
  /**
   * Outputs any amount, after what was emitted before. It resolves when the host has acknowledged all of it. After the
   * exit it does nothing. What goes to `"stderr"` joins the rest, unless the app asked to keep it separate.
   */
  emit(data: string | Uint8Array, pipe?: "stderr"): Promise<void>;
  /** Ends the program after its output, with an exit code or `{ signal }`. The default is the code 0. */
  exit(status?: number | Partial<Exit>): void;
  /** Breaks the stream after its output, as a lost device would. */
  fail(error: Error): void;
  /** Says whether the program is working. One that is not counts as waiting for input, which ends a `submit`. */
  setBusy(busy: boolean): void;
  /**
   * Names a shell's stopped or background job, or says with `null` that it has none. The host notices by the next
   * prompt. Until this is called, the device cannot tell, like one over SSH.
   */
  setBackgroundJob(name: string | null): void;
  /**
   * Calls `handler` with each write, as text and as bytes, and returns a function that unsubscribes. If the handler
   * returns a promise, the write waits for it, as for a program that is slow to read.
   */
  onInput(handler: (text: string, bytes: Uint8Array) => unknown): () => void;
  /** Calls `handler` with each new size, and returns a function that unsubscribes. */
  onResize(handler: (cols: number, rows: number) => void): () => void;
  /**
   * Catches signals, and returns a function that unsubscribes. With no handler, any signal ends the program. SIGKILL
   * always does.
   */
  onSignal(handler: (signal: string) => void): () => void;
}

/** Both sides of one synthetic channel. */
export function createChannel(
  request: OpenRequest,
  output: Output,
  suffer: SufferFault,
): { channel: Channel; mock: MockChannel } {
  const inputs = new Handlers<[string, Uint8Array]>();
  const resizes = new Handlers<[number, number]>();
  const caught = new Handlers<[string]>();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const inputEnded = deferred();
  const hasStdin = request.pipes?.includes("stdin");
  if (request.pty === false && !hasStdin) inputEnded.resolve();
  let emitted = Promise.resolve();
  let isRunning = true;
  let isBusy = false;

  const finish = (report: () => void): void => {
    if (!isRunning) return;
    isRunning = false;
    emitted = emitted.then(report);
  };

  const mock = {
    request,
    line: request.pty === false && request.command?.[0] === "/bin/sh" ? request.command.at(-1) : undefined,
    writes: [] as Uint8Array[],
    input: "",
    inputEnded: inputEnded.promise,
    sizes: [] as { cols: number; rows: number }[],
    signals: [] as string[],
    closed: false as boolean,
    closeCalls: 0,
    emitRaw: (chunk) => output.write(chunk),
    emit(data, pipe?): Promise<void> {
      const named = request.pipes?.includes("stderr") ? pipe : undefined;
      const bytes = inputBytes(data);
      if (!isRunning || bytes.length === 0) return emitted;
      emitted = emitted.then(async () => {
        for (const chunk of pieces(bytes, MAX_CHUNK_BYTES)) await output.write(chunk, named);
      });
      return emitted;
    },
    exit(status = 0): void {
      const exit = typeof status === "number" ? { code: status } : status;
      finish(() => output.end({ code: null, signal: null, ...exit }));
    },
    setBusy(busy): void {
      isBusy = busy;
    },
    setBackgroundJob(name): void {
      const program = request.command?.[0]?.split("/").at(-1) ?? "shell";
      channel.foreground = () => ({ name: program, isJob: isBusy, ...(name && !isBusy && { backgroundJob: name }) });
    },
    fail: (error) => finish(() => output.fail(error)),
    onInput: (handler) => inputs.add(handler),
    onResize: (handler) => resizes.add(handler),
    onSignal: (handler) => caught.add(handler),
  } satisfies MockChannel;

  function deliver(signal: string): void {
    mock.signals.push(signal);
    if (signal === "SIGKILL" || caught.size === 0) mock.exit({ signal });
    else caught.emit(signal);
  }

  const channel: Channel = {
    async write(bytes) {
      const fault = suffer("write");
      if (fault) await fault;
      const text = decoder.decode(bytes, { stream: true });
      mock.writes.push(bytes);
      mock.input += text;
      await inputs.emit(text, bytes);
    },
    ...(hasStdin && { endInput: async () => inputEnded.resolve() }),
    async resize(cols, rows) {
      const fault = suffer("resize");
      if (fault) await fault;
      mock.sizes.push({ cols, rows });
      resizes.emit(cols, rows);
    },
    kill: async (signal) => deliver(signal),
    isGroupAlive: async () => isRunning,
    async signalForeground(signal, onlyJob) {
      // A mock shell counts as running a job while it is busy.
      if (!isBusy && (onlyJob || (request.command?.[0] ?? "shell") === "shell")) return false;
      deliver(signal);
      return true;
    },
    probe: async () => ({ reading: isBusy ? "no" : "blocked", isRunning: false, isCanonical: false }),
    async close() {
      isRunning = false;
      mock.closeCalls++;
      const fault = suffer("close");
      if (fault) await fault;
      mock.closed = true;
    },
  };
  return { channel, mock };
}
