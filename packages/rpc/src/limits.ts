/** One message, as weighed and as encoded: room for any chunk or screen, yet too little to exhaust a host. */
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** Arrays and objects inside one another, envelope included: beyond real data, far short of the stack's limit. */
export const MAX_MESSAGE_DEPTH = 64;

/** What every value adds to a message's weight, since a million empty objects are small only on the wire. */
export const VALUE_BYTES = 8;

/** Calls that one peer is serving: several for each session and console that a guest may own, all at once. */
export const MAX_CALLS_IN_PROGRESS = 4096;

/** The weight of those calls together, since each keeps its params alive. */
export const MAX_CALL_BYTES_IN_PROGRESS = 64 * 1024 * 1024;

/** What a transport holds for a side that is not reading: the full windows of every session that a guest may own. */
export const MAX_UNSENT_BYTES = 96 * 1024 * 1024;

/** How long a socket or a parent page may take to answer before the calls queued for it fail. */
export const CONNECT_TIMEOUT_MS = 15_000;

/** How long a client hears nothing, though it has asked, before it gives a connection up. A busy host gets 10 s of it. */
export const SILENCE_TIMEOUT_MS = 13_000;
