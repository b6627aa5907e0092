// What a server and its clients agree on, before there is a peer.

export const TERMINAL_PATH = "/v1/terminal";
/** The subprotocol of a socket that carries a peer. */
export const RPC_PROTOCOL = "pstdio.rpc";

/** A browser cannot set headers on a WebSocket, so a client offers its token as a subprotocol that starts with this. */
export const BEARER_PREFIX = "pstdio.bearer.";

/** A token may hold only the characters that HTTP allows in a subprotocol's name. */
export const TOKEN_SHAPE = /^[\w!#$%&'*+.^`|~-]+$/;

/** The subprotocol with which a client asks to be refused by a close code, and not by an HTTP status. */
export const EXPLAIN_PROTOCOL = "pstdio.explain";

/** Offered by a client that wants only one refusal explained in that way: that its app has too many sockets. */
export const BUSY_PROTOCOL = "pstdio.busy";

/** The HTTP status of that refusal. */
export const BUSY_STATUS = 429;
/** The close code of a refusal is this number plus the HTTP status, such as 4401. */
export const REFUSED_CLOSE_CODE = 4000;
