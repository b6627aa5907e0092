export {
  CONNECT_TIMEOUT_MS,
  MAX_CALL_BYTES_IN_PROGRESS,
  MAX_CALLS_IN_PROGRESS,
  MAX_MESSAGE_BYTES,
  MAX_MESSAGE_DEPTH,
  MAX_UNSENT_BYTES,
  SILENCE_TIMEOUT_MS,
  VALUE_BYTES,
} from "@pstdio/rpc";

/** The version of the methods that a host serves. It rises only when an old client could no longer work. */
export const API_VERSION = 1;

/** One chunk to or from a provider: large enough to amortise a round trip, small enough to hold one per session. */
export const MAX_CHUNK_BYTES = 64 * 1024;

/** Output in flight per subscriber: enough to fill a 50 ms link, little enough that Ctrl-C feels instant. */
export const OUTPUT_WINDOW_BYTES = 256 * 1024;

/** Output kept for a consumer that has not arrived yet: any start-up log, but not a flood. */
export const UNCLAIMED_OUTPUT_BYTES = 4 * 1024 * 1024;

/** Input waiting for one program: far above any paste, and a bound on a program that never reads. */
export const MAX_QUEUED_INPUT_BYTES = 16 * 1024 * 1024;

/** Writes and resizes waiting for one program, since many tiny ones cost more than their bytes. */
export const MAX_QUEUED_INPUTS = 16_384;

/** Input waiting across one guest's sessions, so that opening more of them buys no more of the host's memory. */
export const MAX_GUEST_INPUT_BYTES = 64 * 1024 * 1024;

/** Wider than any real window, yet a screen of this size stays within a few MiB. */
export const MAX_COLS = 1000;

/** Taller than any real window, yet a screen of this size stays within a few MiB. */
export const MAX_ROWS = 500;

/** `terminal.session` sessions per guest: a page of thirty views fits twice over. */
export const MAX_BRIDGE_SESSIONS = 64;

/** A request's command, folder and environment together: about what an operating system lets a program start with. */
export const MAX_REQUEST_CHARS = 256 * 1024;

/** How long a signalled program has to clean up before SIGKILL: enough to save a file, short enough to feel prompt. */
export const KILL_GRACE_MS = 500;

/** How long a provider may take to open a channel, which can include a person checking a host key. */
export const OPEN_TIMEOUT_MS = 120_000;

/** Open sockets per server. Each is a guest with quotas of its own, so their number needs a bound too. */
export const MAX_SOCKETS = 256;

/** Messages waiting for a client to read them, since many tiny ones cost more than their bytes. */
export const MAX_UNSENT_MESSAGES = 65_536;

/** Time between pings, and to answer one: under the minute after which proxies commonly drop an idle socket. */
export const HEARTBEAT_MS = 30_000;

/** How long `authenticate` may take: enough to ask another service, while strangers cannot pile up sockets. */
export const AUTHENTICATE_TIMEOUT_MS = 10_000;

/** Consoles per window, counting those still opening or closing: each may be holding a real device. */
export const MAX_CONSOLES = 16;

/** The widest console. Apps written against this API rely on larger sizes being refused. */
export const MAX_CONSOLE_COLS = 500;

/** The tallest console. Apps written against this API rely on larger sizes being refused. */
export const MAX_CONSOLE_ROWS = 300;

/** How long `close` waits for a provider: longer than killing a program or timing out a link takes. */
export const CLOSE_TIMEOUT_MS = 15_000;

/** An SSH request's quoted command, folder and variables. They travel as one argument, which Linux caps at 128 KiB. */
export const MAX_SSH_COMMAND_BYTES = 120 * 1024;

/** Live `spawn` sessions per app: a fleet of agents fits, and a runaway loop does not take the machine's terminals. */
export const MAX_LIVE_SESSIONS = 256;

/** Ended `spawn` sessions per app whose screens stay in memory. An older one is drawn again from the store. */
export const MAX_ENDED_SCREENS = 256;

/** What those screens may hold together in one host, by an estimate: a dozen large ones with full scrollback. */
export const MAX_ENDED_SCREEN_BYTES = 32 * 1024 * 1024;

/** How long the screens' thread may answer nothing before it is replaced: thousands of times its longest step. */
export const SCREEN_TIMEOUT_MS = 10_000;

/** Handlers and views that follow output, per guest. Each can hold a window of it. */
export const MAX_FOLLOWERS = 1024;

/** What `getOutput` gives: several screens of text. */
export const RECENT_OUTPUT_BYTES = 64 * 1024;

/** Lines that a screen keeps above its top row, at about 1.7 MiB a screen. */
export const SCROLLBACK_LINES = 1000;

/** How long a first `paste` or `key` waits for the program to read its terminal: a slow start on a loaded machine. */
export const READY_TIMEOUT_MS = 10_000;

/** How long later input waits for the program to take the last. After that it is sent anyway. */
export const SETTLE_TIMEOUT_MS = 3000;

/** How long a `paste` or `key` waits behind input that a raw-mode program has not read. An Enter then gives up. */
export const UNREAD_TIMEOUT_MS = 60_000;

/** Strings in one `busyWhen`. Each is looked for whenever the screen has changed. */
export const MAX_HINTS = 32;

/** One string of `busyWhen`: a few words of a status line. */
export const MAX_HINT_CHARS = 256;

/** How long a follower may take nothing before the program goes on without it: longer than any hiccup of a link. */
export const STALL_TIMEOUT_MS = 5000;

/** History per session in a host with no `stateDir`, where it is held in memory. */
export const MEMORY_HISTORY_BYTES = 16 * 1024 * 1024;

/** How long a reconnecting client keeps trying before its handles give up: enough to restart a host or a machine. */
export const RECONNECT_TIMEOUT_MS = 10 * 60_000;

/** How long a prompt waits for an answer: time to come back to the desk, but not to forget what the app was doing. */
export const APPROVAL_TIMEOUT_MS = 5 * 60_000;

/** Unanswered prompts per app: a batch of parallel commands fits, and a loop cannot bury the user. */
export const MAX_PENDING_APPROVALS = 32;

/** The longest word that `always` stores: no system runs a program by a longer path. */
export const MAX_ALLOWED_WORD_CHARS = 4096;

/** The longest line that allowed words can cover: any commit message fits, and parsing it takes no noticeable time. */
export const MAX_COVERED_LINE_CHARS = 16 * 1024;

/** How long a command may run unless its caller says otherwise: enough for an install or a build. */
export const EXEC_TIMEOUT_MS = 10 * 60_000;

/** The longest `timeoutMs`, about 24 days. A timer set for longer would fire at once. */
export const MAX_EXEC_TIMEOUT_MS = 2 ** 31 - 1;

/** Output kept of one command. JSON can spend six bytes on one, and the result must still fit in a message. */
export const MAX_EXEC_OUTPUT_BYTES = 512 * 1024;

/** `exec` calls in progress per guest: wide parallel work fits, and a runaway loop does not fill the process table. */
export const MAX_RUNNING_COMMANDS = 128;

/** Episodes of runaway output kept per session, for a client that is catching up. The first usually ends the program. */
export const MAX_KEPT_EPISODES = 32;

/** The default wait of `waitFor`: ample for a program to start and draw. */
export const WAIT_TIMEOUT_MS = 30_000;

/** The default wait of `submit` and `run`: a build, or an agent's turn. */
export const TURN_TIMEOUT_MS = 10 * 60_000;

/** The longest wait that can be asked for. Timers fire at once beyond about 24 days. */
export const MAX_WAIT_MS = 20 * 24 * 60 * 60_000;

/** What `run` and `submit` keep of a turn's text, which must fit in one message however it is encoded. */
export const RUN_OUTPUT_BYTES = 1024 * 1024;

/** How long a temporary shell outlasts its last viewer: enough for a reload, a tunnel or a short sleep. */
export const UNWATCHED_SHELL_MS = 10 * 60_000;

/** What `read` gives when it is not told: many screens, and little for a program to hold. */
export const READ_CHARS = 100_000;

/** The most that one `read` gives, which must fit in one message however it is encoded. */
export const MAX_READ_CHARS = 1_000_000;

/** Steps of the wheel in one `scroll`. Each waits for the program to take the one before. */
export const MAX_SCROLL_LINES = 1000;

/** History per session under a `stateDir`: weeks of an agent's work. The oldest goes first. */
export const HISTORY_BYTES = 256 * 1024 * 1024;

/** History per app under a `stateDir`. Its oldest ended sessions go first. */
export const APP_HISTORY_BYTES = 2 * 1024 * 1024 * 1024;

/** History per app in a host with no `stateDir`. */
export const MEMORY_APP_HISTORY_BYTES = 128 * 1024 * 1024;

/** Stored sessions per app, since many empty ones cost more than their bytes. The oldest ended ones go first. */
export const MAX_STORED_SESSIONS = 10_000;

/** How long the keeper may take to start, and either side to greet the other: far more than a loaded machine needs. */
export const KEEPER_TIMEOUT_MS = 20_000;

/** How long a keeper that holds nothing stays, so that programs run one after another share one. */
export const KEEPER_IDLE_MS = 2000;

/** What the keeper reads before it has seen the secret: room for a grant with thousands of prefixes. */
export const MAX_KEEPER_GREETING_BYTES = 256 * 1024;

/** One OSC or DCS string in output, such as a title. A screen holds it whole until it ends. */
export const MAX_CONTROL_STRING_CHARS = 65_536;

/** A character with its combining marks, in UTF-16 units. No script stacks this many. */
export const MAX_CELL_CHARS = 32;

/** Hyperlinks that a screen remembers, about one for each line of its scrollback. The oldest goes first. */
export const MAX_SCREEN_LINKS = 1024;

/** A hyperlink's address with its id: about twice what other terminals take. */
export const MAX_LINK_ADDRESS_CHARS = 4096;

/** An MCP tool's wait when it is given none: well under the 60 s after which many clients give up on a call. */
export const MCP_WAIT_MS = 30_000;

/** The longest wait that an MCP tool takes, for a client with more patience. */
export const MAX_MCP_WAIT_MS = 600_000;

/** The text kept of one MCP result, about 5,000 tokens, so that a flood cannot fill a model's context. */
export const MAX_MCP_TEXT_CHARS = 20_000;

/** Keys in one MCP call. Each waits for the program to take the one before. */
export const MAX_MCP_KEYS = 32;

/** One match of a model's regular expression, during which its server does nothing else. */
export const MCP_MATCH_TIMEOUT_MS = 1000;

/** Ended sessions whose last screens an MCP server keeps readable. The first to end goes first. */
export const MAX_MCP_ENDED_SESSIONS = 16;
