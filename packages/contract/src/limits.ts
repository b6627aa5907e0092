export {
  CONNECT_TIMEOUT_MS,
  MAX_CALL_BYTES_IN_PROGRESS,
  MAX_CALLS_IN_PROGRESS,
  MAX_MESSAGE_BYTES,
  MAX_MESSAGE_DEPTH,
  MAX_UNSENT_BYTES,
  MAX_UNSENT_MESSAGES,
  SILENCE_TIMEOUT_MS,
  VALUE_BYTES,
} from "@pstdio/rpc";

/** The version of the methods that a host serves. It rises only when an old client could no longer work. */
export const API_VERSION = 1;

/**
 * The largest chunk to or from a provider. It is large enough to be worth a round trip, and small enough to hold one
 * for each session.
 */
export const MAX_CHUNK_BYTES = 64 * 1024;

/** The most output in flight to one subscriber. It fills a 50 ms link, and still lets Ctrl-C feel instant. */
export const OUTPUT_WINDOW_BYTES = 256 * 1024;

/** How much output is kept for a consumer that has not arrived yet. It holds any start-up log, but not a flood. */
export const UNCLAIMED_OUTPUT_BYTES = 4 * 1024 * 1024;

/** The most input that may wait for one program. It is far above any paste, and bounds a program that never reads. */
export const MAX_QUEUED_INPUT_BYTES = 16 * 1024 * 1024;

/** The most writes and resizes that may wait for one program, since many tiny ones cost more than their bytes. */
export const MAX_QUEUED_INPUTS = 16_384;

/** The most input that may wait across all of an app's guests, so that more sessions or sockets gain it no memory. */
export const MAX_GUEST_INPUT_BYTES = 64 * 1024 * 1024;

/** The largest file that a view may put on a session's device. A screen recording or a large log fits. */
export const MAX_UPLOAD_BYTES = 128 * 1024 * 1024;

/**
 * The most that one app's uploaded files may hold until their sessions end. A temporary folder is often in memory. Each
 * file counts as 64 KiB at least.
 */
export const MAX_APP_UPLOAD_BYTES = 512 * 1024 * 1024;

/** How long an upload may make no progress before it is cancelled. */
export const UPLOAD_TIMEOUT_MS = 60_000;

/** The widest terminal. It is wider than any real window, and keeps a screen within a few MiB. Views clamp to it. */
export const MAX_COLS = 1000;

/** The tallest terminal. It is taller than any real window, and keeps a screen within a few MiB. Views clamp to it. */
export const MAX_ROWS = 500;

/**
 * The most live `terminal.session` sessions per guest, which is twice what a page of thirty views needs. A host sets
 * its own with `limits.bridgeSessions`.
 */
export const MAX_BRIDGE_SESSIONS = 64;

/**
 * The most live `terminal.session` sessions per app, which is one for each socket. A host sets its own with
 * `limits.appBridgeSessions`.
 */
export const MAX_APP_BRIDGE_SESSIONS = 256;

/**
 * The most characters in a request's command, folder and variables together, roughly what an operating system takes.
 */
export const MAX_REQUEST_CHARS = 256 * 1024;

/** How long a signalled program and its children have before SIGKILL. It is enough for a server to save its data. */
export const KILL_GRACE_MS = 5000;

/** The grace when time is already up: after the timeout of an `exec`, and while the host's process exits. */
export const SHORT_KILL_GRACE_MS = 500;

/** How long a provider may take to open a channel, which can include a person checking a host key. */
export const OPEN_TIMEOUT_MS = 120_000;

/**
 * The most sockets that one app may have open on a server. One more gets status 429, which `connectToServer` reports as
 * `busy`.
 */
export const MAX_SOCKETS = 256;

/** The most open sockets per server. It takes sixteen apps at their own limit to fill it. */
export const MAX_SERVER_SOCKETS = 4096;

/**
 * The most that all of an app's sockets may hold of messages that are unsent or half received. The socket that passes
 * it closes.
 */
export const MAX_APP_SOCKET_BYTES = 128 * 1024 * 1024;

/**
 * The most calls in progress across an app's guests, which is what four connections may have. Closes and cancellations
 * are served even beyond it.
 */
export const MAX_APP_CALLS = 16_384;

/** The most that the calls in progress across an app's guests may weigh, which is what two connections may have. */
export const MAX_APP_CALL_BYTES = 128 * 1024 * 1024;

/** The most watches of the session list per app, which is one for each socket. Each keeps a copy of the list. */
export const MAX_APP_LIST_WATCHES = 256;

/**
 * The time between a server's pings, and the time to answer one. Proxies often drop a socket that is idle for a minute.
 */
export const HEARTBEAT_MS = 30_000;

/**
 * How long an app's `authenticate` may take. It can ask another service, but strangers cannot pile up sockets. The same
 * wait applies to `authorize` and `onGuest`.
 */
export const AUTHENTICATE_TIMEOUT_MS = 10_000;

/**
 * The most consoles per guest. Those that are still opening or closing count too, since they may hold a real device. So
 * does any that failed to close.
 */
export const MAX_CONSOLES = 16;

/** The most consoles per app, which is what eight windows may have. */
export const MAX_APP_CONSOLES = 128;

/** The widest console. Apps written against this API rely on larger sizes being refused. */
export const MAX_CONSOLE_COLS = 500;

/** The tallest console. Apps written against this API rely on larger sizes being refused. */
export const MAX_CONSOLE_ROWS = 300;

/** How long a console's `close` waits for the provider before it fails. Killing a program takes far less. */
export const CLOSE_TIMEOUT_MS = 15_000;

/**
 * The most bytes in a request's command, folder and variables once they are quoted, over SSH or in a pod. Linux caps
 * one argument or variable at 128 KiB.
 */
export const MAX_SSH_COMMAND_BYTES = 120 * 1024;

/**
 * The most live `spawn` sessions per app. A fleet of agents fits, but a runaway loop cannot use up the machine's
 * terminals. A host sets its own with `limits.liveSessions`.
 */
export const MAX_LIVE_SESSIONS = 256;

/**
 * The memory that one app's screens may hold, counted by cells with a full scrollback. It fits 256 screens of 120 by
 * 40, or 16 of the largest size. A host sets its own with `limits.screenBytes`. A screen counts as `12 × cols × (2 ×
 * rows + 1000)` bytes. The limit is checked at a start, at a resize, and when a screen is drawn from the store. Unused
 * screens of ended sessions make room first.
 */
export const APP_SCREEN_BYTES = 384 * 1024 * 1024;

/**
 * The memory of the screens on which one app's history is being drawn at one time. Four of the largest size fit. A
 * further `read`, `getScreen({ at })` or reattach waits its turn.
 */
export const APP_REDRAW_BYTES = 96 * 1024 * 1024;

/**
 * The memory of the screens that one app keeps so that `getScreen({ at })` need not draw a history from its start. The
 * least recently used are dropped.
 */
export const APP_CHECKPOINT_BYTES = 32 * 1024 * 1024;

/** How many of an app's ended `spawn` sessions keep their screens in memory. An older one is redrawn from the store. */
export const MAX_ENDED_SCREENS = 256;

/**
 * The estimated memory that the screens of all ended sessions may hold in one host. About a dozen large ones fit. The
 * app that holds the most loses its oldest first.
 */
export const MAX_ENDED_SCREEN_BYTES = 32 * 1024 * 1024;

/** How long the screens' thread may go without answering before it is replaced. Its longest step takes far less. */
export const SCREEN_TIMEOUT_MS = 10_000;

/**
 * The most streams of output that one app's handlers and views may have open. Each can hold a window of output. The
 * streams of `terminal.session` sessions count too.
 */
export const MAX_FOLLOWERS = 1024;

/** How much of the latest output `getOutput` gives, which is several screens of text. */
export const RECENT_OUTPUT_BYTES = 64 * 1024;

/**
 * How many lines a screen keeps above its top row. They cost about 1.7 MiB for each screen. A view gets more from the
 * history.
 */
export const SCROLLBACK_LINES = 1000;

/**
 * How long the first `paste` or `key` waits for the program to read its terminal. A program that is at work and has
 * printed nothing is still loading, and gets up to `UNREAD_TIMEOUT_MS`.
 */
export const READY_TIMEOUT_MS = 10_000;

/** How long input waits for the program to take the input before it. After that it is sent anyway. */
export const SETTLE_TIMEOUT_MS = 3000;

/**
 * How long a `paste` or `key` waits behind input that a program in raw mode has not read. After that an Enter rejects
 * with `timeout` and is not sent.
 */
export const UNREAD_TIMEOUT_MS = 60_000;

/** The most strings in `busyWhen`, or in a list of a profile. The host looks for each of them whenever the screen has changed. */
export const MAX_HINTS = 32;

/** The longest string in `busyWhen` or a profile, which needs only a few words of a line. */
export const MAX_HINT_CHARS = 256;

/** The longest gap that a profile may ask for before a key. It holds up all of the session's input. */
export const MAX_PROFILE_GAP_MS = 5000;

/**
 * How long a handler or a view that takes no output may hold the program back. After that the program goes on, and the
 * reader catches up when it returns.
 */
export const STALL_TIMEOUT_MS = 5000;

/** The default history per session in a host with no `stateDir`, which keeps it in memory. */
export const MEMORY_HISTORY_BYTES = 16 * 1024 * 1024;

/**
 * How long a reconnecting client keeps trying before its handles give up. It is enough to restart a machine. A client
 * with `keepTrying` never gives up.
 */
export const RECONNECT_TIMEOUT_MS = 10 * 60_000;

/**
 * How long an approval waits for an answer before the command is denied. The user has time to come back to the desk,
 * but not to forget what the app was doing.
 */
export const APPROVAL_TIMEOUT_MS = 5 * 60_000;

/** The most unanswered approvals per app. A batch of parallel commands fits, but a loop cannot bury the user. */
export const MAX_PENDING_APPROVALS = 32;

/**
 * The longest word that `"always"` stores. No system runs a program by a longer path. A longer word asks every time.
 */
export const MAX_ALLOWED_WORD_CHARS = 4096;

/** The longest command line that can run without asking. A commit message fits, and the line still parses quickly. */
export const MAX_COVERED_LINE_CHARS = 16 * 1024;

/** The default `timeoutMs` of `exec`, which is enough for an install or a build. */
export const EXEC_TIMEOUT_MS = 10 * 60_000;

/** The longest `timeoutMs` of `exec`, about 24 days. A timer that was set for longer would fire at once. */
export const MAX_EXEC_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * How much output `exec` keeps, half from its beginning and half from its end. The result must fit in one message even
 * if JSON spends six bytes on each byte. A separate `stderr` keeps a quarter as much.
 */
export const MAX_EXEC_OUTPUT_BYTES = 512 * 1024;

/** How much of the `input` of `exec` comes with the command, so that an approval can show it. */
export const EXEC_INPUT_START_BYTES = 512;

/**
 * The most `exec` calls in progress per app. Parallel work fits, but a runaway loop cannot fill the process table.
 */
export const MAX_RUNNING_COMMANDS = 128;

/**
 * How many episodes of runaway output a session keeps for a client that is catching up. A handler that falls further
 * behind hears the latest.
 */
export const MAX_KEPT_EPISODES = 32;

/** The default `timeoutMs` of `waitFor`, which is ample for a program to start and draw. */
export const WAIT_TIMEOUT_MS = 30_000;

/** The default `timeoutMs` of `submit` and `run`, which is enough for a build or an agent's turn. */
export const TURN_TIMEOUT_MS = 10 * 60_000;

/** How long the command of a `run` may want input while no view and no operator is connected to answer it. */
export const UNANSWERED_TIMEOUT_MS = 10_000;

/** The longest `timeoutMs` or `quietMs` of a wait, 20 days. A timer that is set for over 24 days fires at once. */
export const MAX_WAIT_MS = 20 * 24 * 60 * 60_000;

/** How much of the end of a turn's text `run` and `submit` give. It must fit in one message in any encoding. */
export const RUN_OUTPUT_BYTES = 1024 * 1024;

/** How long an idle temporary shell outlasts its last viewer. It is enough for a reload, a lost link or a short sleep. */
export const UNWATCHED_SHELL_MS = 10 * 60_000;

/** The default `maxChars` of `read`. It is many screens of text, and still little to hold in memory. */
export const READ_CHARS = 100_000;

/** The largest `maxChars` of `read`. The page must fit in one message in any encoding. */
export const MAX_READ_CHARS = 1_000_000;

/** The most steps of the wheel in one `scroll`. Each step waits for the program to take the one before. */
export const MAX_SCROLL_LINES = 1000;

/**
 * The default history per session under a `stateDir`, which holds weeks of an agent's work. The oldest output is
 * dropped first. A host sets its own with `limits.historyBytes`.
 */
export const HISTORY_BYTES = 256 * 1024 * 1024;

/**
 * The default history per app under a `stateDir`. The app's oldest ended sessions are dropped first. A host sets its
 * own with `limits.appHistoryBytes`.
 */
export const APP_HISTORY_BYTES = 2 * 1024 * 1024 * 1024;

/** The default history per app in a host with no `stateDir`, which keeps it in memory. */
export const MEMORY_APP_HISTORY_BYTES = 128 * 1024 * 1024;

/** The most stored sessions per app, since even an empty one has a cost. The oldest ended ones are dropped first. */
export const MAX_STORED_SESSIONS = 10_000;

/**
 * How long the keeper may take to start, and how long it and a host may take to greet each other. After that the call
 * is `unavailable`.
 */
export const KEEPER_TIMEOUT_MS = 20_000;

/** How long the keeper stays after its last session, so that programs that run one after another can share it. */
export const KEEPER_IDLE_MS = 2000;

/**
 * How much the keeper reads from a connection before it has seen the secret. A grant with thousands of prefixes fits.
 */
export const MAX_KEEPER_GREETING_BYTES = 256 * 1024;

/** The longest OSC or DCS string in output, such as a title. A longer one has no effect on the screen. */
export const MAX_CONTROL_STRING_CHARS = 65_536;

/** The most that a program can copy through a view with OSC 52. A view refuses more, and says so. */
export const MAX_COPY_BYTES = 300_000;

/** The most UTF-16 units in one cell, for a character and its combining marks. Further marks are not shown. */
export const MAX_CELL_CHARS = 32;

/** How many hyperlinks a screen remembers, about one for each line of scrollback. The oldest become plain text. */
export const MAX_SCREEN_LINKS = 1024;

/** The longest address of a hyperlink, together with its id. A longer link is shown as plain text. */
export const MAX_LINK_ADDRESS_CHARS = 4096;

/**
 * The default `timeoutMs` of an MCP tool. It is well under the 60 s after which many clients give up on a call. It is
 * also the longest `graceMs` of `kill`. This and the other MCP limits apply to `terminalTools` too.
 */
export const MCP_WAIT_MS = 30_000;

/** The longest `timeoutMs` of an MCP tool, for a client with more patience. */
export const MAX_MCP_WAIT_MS = 600_000;

/**
 * How much text one MCP result keeps, about 5,000 tokens, so that a flood cannot fill a model's context. Half is from
 * its beginning, and half from its end.
 */
export const MAX_MCP_TEXT_CHARS = 20_000;

/** The most keys in one MCP call. Each key waits for the program to take the one before. */
export const MAX_MCP_KEYS = 32;

/**
 * How long one match of a model's regular expression may take. The MCP server does nothing else meanwhile. A longer
 * match fails the call.
 */
export const MCP_MATCH_TIMEOUT_MS = 1000;

/** How many ended sessions an MCP server keeps readable. The first to end is forgotten first. */
export const MAX_MCP_ENDED_SESSIONS = 16;
