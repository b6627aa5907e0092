/**
 * The largest message, both by its weight and once encoded. Any chunk or screen fits, and clients split larger writes.
 */
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** How deeply a message may nest arrays and objects, including its envelope. It is far short of the stack's limit. */
export const MAX_MESSAGE_DEPTH = 64;

/** What each value adds to a message's weight, beside its text or bytes. Even an empty object takes memory. */
export const VALUE_BYTES = 8;

/**
 * The most calls that one peer serves at once. Further calls are `busy`, apart from closes and cancellations. At twice
 * this number the connection closes.
 */
export const MAX_CALLS_IN_PROGRESS = 4096;

/** The most that the calls in progress on one peer may weigh together, since each keeps its params in memory. */
export const MAX_CALL_BYTES_IN_PROGRESS = 64 * 1024 * 1024;

/**
 * How much a transport holds for a side that is not reading, before it closes. It has room for a full window of output
 * from every session that a guest may own.
 */
export const MAX_UNSENT_BYTES = 96 * 1024 * 1024;

/** The most messages that may wait on a Node stream or a server's socket. Each costs more memory than its bytes. */
export const MAX_UNSENT_MESSAGES = 65_536;

/** How long a socket or a parent page may take to answer before the calls queued for it fail. */
export const CONNECT_TIMEOUT_MS = 15_000;

/**
 * How long a client may hear nothing, although it has sent a ping, before it gives a connection up. This lets a host be
 * busy for 10 s.
 */
export const SILENCE_TIMEOUT_MS = 13_000;
