// Shared between pstdio's own packages. Not public API: any release may change it.

export { fromByteArray as toBase64 } from "base64-js";
export { childController, nextTurn, onAbort, pause, unlessAborted, untilAny } from "./abort.ts";
export { ByteQueue } from "./byte-queue.ts";
export { type Deferred, deferred, ignorable, isThenable } from "./deferred.ts";
export { messageOf, toRpcError } from "./error.ts";
export { abortedError } from "./outgoing.ts";
export { randomId } from "./random-id.ts";
export { relayStream } from "./stream/relay.ts";
export { isBytes } from "./wire/weigh.ts";
