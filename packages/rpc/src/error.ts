import { messageOf } from "@pstdio/plumbing/errors";

/** The number that stands for each code in a JSON-RPC error. It is the standard number where one exists. */
export const ERROR_NUMBERS = {
  invalid: -32602,
  unavailable: -32601,
  aborted: -32800,
  failed: -32000,
  closed: -32001,
  denied: -32002,
  busy: -32003,
  timeout: -32004,
} as const;

/**
 * Why a call failed.
 * - `"invalid"`: the request is wrong. The message names the field and says what is allowed.
 * - `"denied"`: the grant does not allow it.
 * - `"unavailable"`: the method is unknown, or the device cannot do it.
 * - `"busy"`: a quota, a slot or a queue is full.
 * - `"aborted"`: the caller's signal fired.
 * - `"timeout"`: it took too long.
 * - `"closed"`: the connection or the session is gone.
 * - `"failed"`: anything else.
 */
export type RpcErrorCode = "invalid" | "closed" | "aborted" | "denied" | "unavailable" | "busy" | "timeout" | "failed";

/**
 * The error with which every call rejects. Its code, reason, message and data cross the wire, but its stack does not.
 * Test for one with `isRpcError`.
 */
export class RpcError extends Error {
  /** Always `"RpcError"`, which is how `isRpcError` recognises it. */
  override readonly name = "RpcError";
  /** What kind of failure this is. */
  readonly code: RpcErrorCode;
  /** Details that depend on the failure, such as the screen at a timeout, or the `field` of an `invalid` request. */
  readonly data?: unknown;
  /**
   * Tells apart the causes that share a code. Later releases may add to this list.
   * - `"menu"`: `submit` met a menu, and did not press Enter.
   * - `"no-text-input"`: `submit` found no place for text, or the program did not take the text as text.
   * - `"line-in-use"`: a person has left text on the line.
   * - `"no-mouse"`: the program has not asked for the mouse.
   * - `"unread-input"`: an Enter was withheld, because the program has not read the input before it.
   * - `"silent"`: the other side or the keeper has stopped answering.
   * - `"unreachable"`: the host has no link to the keeper on the guest's device. Its sessions may well be running.
   * - `"no-connection"`: the WebSocket failed, or closed with no word from the other side.
   * - `"exited"`: the program has exited.
   * - `"no-job"` and `"unknown-job"`: `signal` found a shell with no job, or could not tell which job to signal.
   * - `"unknown-session"`: the app has no session with that id.
   * - `"elsewhere"`: another running host holds the session.
   * - `"share-used"`: the app has used up its share of something. `data.limit` names the limit.
   * - `"output-dropped"`: the output that a past screen needs is no longer stored.
   * - `"out-of-descriptors"`: the host or the keeper can open no more files.
   * - `"keeper-settings"`: the keeper cannot give a program the priority, limits or privileges of its caller.
   * - `"screens-lost"`: the screens' thread failed several times in a row.
   * - `"incomplete"`, `"command-running"`, `"unfinished-line"`, `"wants-input"`, `"unsupported-shell"`,
   *   `"nested-shell"`, `"shell-changed"` and `"no-hooks"`: why `run` rejected.
   */
  declare readonly reason?: string;

  /**
   * Makes an error that a handler can throw. `data` must be something that a message can hold, or it is left behind.
   */
  constructor(code: RpcErrorCode, message: string = code, data?: unknown, reason?: string) {
    super(message);
    this.code = code;
    if (data !== undefined) this.data = data;
    if (reason !== undefined) this.reason = reason;
  }
}

/**
 * Whether `error` is an `RpcError`, and has `code` if you give one. Unlike `instanceof`, this also works for an error
 * from another copy of this package.
 */
export function isRpcError(error: unknown, code?: RpcErrorCode): error is RpcError {
  const candidate = error as Partial<RpcError> | null | undefined;
  return candidate?.name === "RpcError" && isCode(candidate.code) && (code === undefined || candidate.code === code);
}

/** Returns an `RpcError` unchanged, and turns anything else into one with the code `failed`. */
export function toRpcError(error: unknown): RpcError {
  return isRpcError(error) ? error : new RpcError("failed", messageOf(error));
}

export function abortedError(): RpcError {
  return new RpcError("aborted", "The call was aborted");
}

export function isCode(code: unknown): code is RpcErrorCode {
  return typeof code === "string" && Object.hasOwn(ERROR_NUMBERS, code);
}
