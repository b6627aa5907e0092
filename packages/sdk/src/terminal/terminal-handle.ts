// The public face of a driven session. create-handle.ts puts a handle together from its parts.
import type {
  CommandMark,
  DegenerateInfo,
  Explanation,
  Modes,
  Prompt,
  SavedCommands,
  Screen,
  SessionState,
  TimelinePage,
  UploadFile,
  UploadOptions,
} from "@pstdio/contract";
import type { RpcError } from "@pstdio/rpc";
import type { WaitCondition } from "./conditions.ts";

/**
 * A program on a terminal, as `spawn` and `reattachSession` give it.
 *
 * Input takes effect in the order of your calls, whether or not you await them, and input that you do not await never
 * causes an unhandled rejection. Each call resolves once its bytes are written. After the exit, input rejects with
 * `closed`, while the methods that only read keep working.
 *
 * Disposing of a handle from `spawn` kills the program. Disposing of one from `reattachSession` leaves it running.
 *
 * @example
 * ```ts
 * await using calculator = await terminal.spawn("bc");
 * const turn = await calculator?.submit("6 * 7");
 * console.log(turn?.text); // 42
 * ```
 */
export interface TerminalHandle extends AsyncDisposable {
  /** The session's id, which `reattachSession`, `killSession` and `mount` take. */
  readonly id: string;

  /**
   * Sends bytes, or text as UTF-8, exactly as given. One call may send up to 16 MiB.
   *
   * Many programs take a burst of input for a paste, so an Enter at the end of `data` may not submit it. Use `submit`,
   * or `paste` and then `key("enter")`.
   */
  write(data: string | Uint8Array, options?: InputOptions): Promise<void>;
  /**
   * Pastes text once the program is ready for it, as `key` describes. CRLF and CR become LF.
   *
   * It resolves `true` if the program had asked for bracketed paste, so that several lines arrive as one message.
   * Control characters other than tab and LF then become their visible symbols, so that nothing can end the paste
   * early. It resolves `false` if the text went without brackets.
   *
   * While a program reads whole lines, as `cat` does, its terminal holds 4,095 bytes of a line on Linux and 1,023 on
   * macOS. `submit`, `paste` and `type` refuse to make a line longer than that, and count what was sent before them.
   * Over SSH and in a pod they go by Linux's limit, unless the screen shows a line editor. After a raw `write`, the
   * kernel cuts the line short. Programs that edit their own line, such as Bash and vim, have no such limit.
   */
  paste(text: string, options?: InputOptions): Promise<boolean>;
  /** Types the characters as keys, never as a paste. A line ending is Enter, so `type("q\n")` presses two keys. */
  type(text: string, options?: InputOptions): Promise<void>;
  /**
   * Presses one key, once the program has taken the input before it.
   *
   * `name` is `enter`, `tab`, `escape`, `space`, `backspace`, `delete`, `insert`, `up`, `down`, `left`, `right`,
   * `home`, `end`, `pageup`, `pagedown`, `f1` to `f12` or a single character, after any of `ctrl+`, `alt+` and
   * `shift+`. Any other name rejects with `invalid`. The key is encoded as the program has asked: in kitty's keyboard
   * protocol, with `modifyOtherKeys`, or as plain xterm, where `shift+enter` is the same as `enter`.
   *
   * `ctrl+c` is sent at once, and the input and turns still waiting ahead of it reject with `aborted`.
   *
   * Programs such as Ink's mistake a burst of input for a paste, so an Enter that arrives together with the text does
   * not submit it. Before a paste or a key, and before anything that follows a key, the host therefore waits for two
   * things:
   *
   * - The program must be reading its terminal. This wait ends `READY_TIMEOUT_MS` after the program started. A program
   *   that is at work and has printed nothing is still loading, and gets up to `UNREAD_TIMEOUT_MS`.
   * - It must have read and echoed the earlier input, and gone back to sleep. This wait lasts up to
   *   `SETTLE_TIMEOUT_MS`, or 1 s if the program is only drawing.
   *
   * Some input then needs a gap, which counts from when the program read the input before it:
   *
   * | Between | And | Gap | Why |
   * |---|---|---|---|
   * | A `write`, or a paste without brackets | A key | 135 ms | Some agents take an earlier Enter for a newline. |
   * | A bracketed paste to an event loop | Enter | 80 ms | Some do the same just after a paste. |
   * | `escape` | Any input | 600 ms, or 1.1 s before `` or `O` | The program would read the two as one escape sequence. |
   *
   * The host skips the first gap when it can see that the program reads whole lines, or is waiting in a line editor
   * such as Readline. Neither can tell a burst from typing. A program's [profile can set the first two gaps.
   *
   * `write` waits only if it follows a key. Only key presses are sent, even to a program that asks for releases.
   *
   * When a wait runs out, the input is sent anyway. The exception is a raw-mode program that has not read the earlier
   * input. A paste or key waits up to `UNREAD_TIMEOUT_MS` for it, and then an Enter rejects with `timeout` instead of
   * being sent.
   *
   * Where the host cannot inspect the program, as over SSH, it goes by the output. It waits up to 3 s for the program
   * to print something (10 s before a `submit` of several lines), then for the echo of the earlier input, and then
   * for a moment of silence.
   *
   * A Ctrl-C in a `write` keeps its place in the queue, but cuts the waits ahead of it to 250 ms. A Ctrl-C that is
   * typed in a view overtakes that view's earlier input, if that input has been stuck for half a second.
   */
  key(name: string, options?: InputOptions): Promise<void>;
  /**
   * Clicks a cell, counted from 0, or waits for a text to appear and clicks its first cell. Await a click on a text
   * before you send more input.
   *
   * It rejects with `unavailable` and the reason `no-mouse` if the program has not asked for the mouse, and with
   * `invalid` for a cell outside the screen, or a text that is there more than once.
   */
  click(target: { x: number; y: number } | string | RegExp, options?: ClickOptions): Promise<void>;
  /**
   * Turns the mouse wheel down by `lines` steps, or up if that is negative, and by 1,000 at most. The pointer is over
   * the cell `x`, `y`, which is the middle of the screen by default.
   *
   * It rejects with `unavailable` and the reason `no-mouse` if the program has not asked for the mouse.
   */
  scroll(lines: number, options?: InputOptions & { x?: number; y?: number }): Promise<void>;
  /** Sets the session's size, up to 1,000 × 500, for every handle and view. After the exit it does nothing. */
  resize(cols: number, rows: number, options?: InputOptions): Promise<void>;
  /**
   * Resolves when the program has taken the earlier input and finished drawing, which includes the end of a
   * synchronized update (for up to 5 s). It does not delay later input.
   */
  settled(options?: InputOptions): Promise<void>;

  /**
   * Gives the program `text` as one input, and waits for it to finish its turn. The text follows whatever your own code
   * has left on the line. While the program is known not to be reading, it waits.
   *
   * It types only where there is evidence that text is wanted. Otherwise it rejects with `busy`, having confirmed
   * nothing, and with one of these reasons:
   *
   * - `menu`: a menu is waiting, and is the error's `data`. Use `answerPrompt`.
   * - `no-text-input`: letters are commands here, as in a pager, or the program did not show the text. Use `key`.
   * - `line-in-use`: a person has left text on the line.
   *
   * Empty text and a single character are keys, and go to a menu or a pager too. `force` skips every check.
   *
   * A handle's turns run one after another. A `submit` from another handle takes over, and the earlier one rejects with
   * `aborted`. A `run` is different: a `submit` from any handle answers its command's question, and the `run` goes on.
   *
   * More exactly:
   * - If it times out while the program is not reading, nothing has been sent.
   * - In a field that echoes, Enter follows only once the text shows, as itself, a mask or a placeholder. Otherwise the
   *   error says that the text was typed and Enter was not.
   * - It takes an answer to `[y/N]`, or to a numbered list that reads a line.
   * - Several lines run with or without a final newline. A program that takes a line at a time gets each when it is
   *   ready, and if one leads to a question or a pager, the rest is refused. Where the host cannot see the
   *   terminal's modes, a program that takes bracketed paste gets them at once, which gdb and sqlite3 read as one line.
   * - A tab that would complete a word is `invalid`.
   * - A shell with the hooks sets a person's text aside and gives it back, so it never rejects with `line-in-use`.
   */
  submit(text: string, options?: SubmitOptions): Promise<TurnResult>;
  /**
   * Waits for the latest turn to end once more, after you have answered its `prompt`. The result's `text` is that of
   * the whole turn.
   *
   * After `run` has rejected, by a timeout or at a question, it gives the command's whole output and its `exitCode`, also
   * if you have answered with `submit`. A handle that has had no turn continues the session's latest `run`, and rejects
   * with `invalid` if there is none whose result is still to be fetched.
   */
  continueTurn(options?: WaitOptions): Promise<TurnResult>;
  /**
   * Runs a command in an interactive Bash, Zsh, fish (3.3 or later), PowerShell 7 or POSIX shell. The shell keeps its
   * folder and variables for the next command. Anything that a person had half typed is put aside, and comes back at
   * the next prompt. Aliases and functions apply, and history expansion does not. The command gets no pager unless it
   * names one. If it ends the shell, the result has the shell's exit code.
   *
   * If it rejects after the command has started, the error's `data.output` is the output so far, and `continueTurn` waits
   * for the whole result. These are the codes and reasons:
   *
   * - `invalid`, `incomplete`: a quote, block or heredoc is left open. Nothing has run.
   * - `busy`, `command-running`: an earlier command is still running. Nothing was sent.
   * - `busy`, `unfinished-line`: a person is at a continuation prompt. Nothing has run.
   * - `busy`, `wants-input`: the command is asking, and was left running; see `interactive`. At a timeout, the code is
   *   `timeout`.
   * - `busy`, `line-in-use`: there is text on the line of a POSIX shell, which cannot put it aside. Nothing was sent.
   * - `busy`, `nested-shell`: the command seems to have opened another shell. Call `adoptShell`.
   * - `unavailable`, `unsupported-shell`: the program is not one of these shells. Use `submit`, or `adoptShell`.
   * - `unavailable`, `no-hooks`: the shell's hooks never loaded or are gone, as after `exec bash`. Call `adoptShell`.
   * - `unavailable`, `shell-changed`: an adopted shell has gone, as when `ssh` drops. Nothing has run.
   *
   * During the command, `PAGER`, `GIT_PAGER`, `MANPAGER`, `SYSTEMD_PAGER`, `GH_PAGER`, `AWS_PAGER`, `BAT_PAGER` and
   * `PSQL_PAGER` are `cat`. On Windows only `GIT_PAGER` is set. A command keeps a pager that it names, by a pipe, such
   * a variable or `git -c core.pager=…`. So does a command that only opens a shell, such as `cd app && bash` or `tmux`,
   * or an editor. A shell that a script opens inherits `cat`.
   *
   * A carriage return counts as the end of a line, and one inside quotes is `invalid`.
   */
  run(command: string, options?: RunOptions): Promise<RunResult>;
  /**
   * Makes `run` work in the shell that is now at its prompt, such as a nested one, one behind `ssh` or one on a serial
   * line. It types one line, and sends the hooks only if a shell answers that. `run("exit")` returns to the outer shell.
   *
   * It sends nothing, and rejects `busy`, at a password prompt, a menu or a line in use. It rejects `unavailable` with
   * the reason `unsupported-shell` if the program is not a shell.
   *
   * It also sends nothing to a full-screen program, or where the kernel shows a program that is not a shell. A shell
   * has 5 s to answer, and its machine needs `sh` and `stty`.
   *
   * In a shell that has its hooks it resolves, unless your last command has just come back to that shell, which is
   * `shell-changed`. That holds for a `submit`, and for a `run` that rejected before its command ended. If an adopted
   * shell goes in any way but by `run("exit")`, the session's next `run` rejects with that reason, whichever handle
   * calls it. However it goes, so does the next `run` of every other connection that has used it. The turns that were
   * waiting behind such a `run` on its handle reject too.
   */
  adoptShell(options?: WaitOptions): Promise<void>;
  /**
   * Waits for a condition to hold, for 30 s by default, and resolves the screen at that moment.
   *
   * It rejects with `timeout`, or with `closed` if the program exits first. Both errors show the screen in their
   * message and hold it as `data`.
   */
  waitFor(condition: WaitCondition, options?: WaitOptions): Promise<Screen>;

  /**
   * The menu that the program is showing, or `null` if there is none. It first waits for the program to take the
   * earlier input and finish drawing. It sends nothing, and does not wait for a menu to appear: for that, use
   * `waitFor({ prompt: true })`.
   *
   * The host reads a menu from the screen, by these rules:
   *
   * - A menu does not count if the host can see that its program is not reading the terminal.
   * - A mark that could be a bullet, such as `*`, counts as a pointer only in a numbered list, or under a question or a
   *   heading that asks.
   * - A list that leaves the cursor visible counts only where the host can see that the terminal is in raw mode.
   *   Elsewhere, as over SSH, `submit` refuses it with `no-text-input`, and `key` answers it.
   * - A label directly under a numbered list, such as `Name:`, is read as asking for a number, unless the items are
   *   sentences or the label asks for a password.
   * - A question that lists no answers is a menu only if it comes from `rm`, `cp`, `mv` or `ln`.
   *
   * It misses or misreads these:
   *
   * - A program may leave out a part of a command without any sign. The host can tell only for the four coding agents.
   * - A script that reads one key with no echo after a label, as `read -sn1 -p 'Choice: '` does, looks like a line
   *   editor. It gets the first character of a `submit`, which then rejects, so use `key`.
   * - Words in a row with single spaces between them, as in smenu, and round tick boxes with no pointer are not read.
   *   `submit` refuses them with `no-text-input`. Buttons drawn over other text, as in Midnight Commander, are not read
   *   either.
   * - Where a long option wraps into the column of the others, its second line may be listed as an option, or the next
   *   option may be joined to it.
   */
  getPrompt(options?: InputOptions): Promise<Prompt | null>;
  /**
   * Chooses an option of the menu, and resolves that option's text. Await it before you send more input.
   *
   * `choice` is an index into the menu's `options`, or a string or RegExp that matches exactly one of them. A string
   * that is an option's whole text, ignoring case, matches that one alone, so `"Yes"` is not confused with
   * `"Yes, always"`. If no option in view matches, it scrolls through the list to look for one.
   *
   * With no menu it resolves `null`. It rejects with `invalid` if `choice` fits no option or several, with `busy` while
   * another answer is under way, and with `failed` if the highlight cannot be moved to the option. It presses Enter in
   * none of these cases.
   *
   * More exactly:
   * - Where long options wrap, it first moves the highlight to see where each begins, so an index counts the true
   *   options. It cannot do that in a list that also scrolls.
   * - To find the end of a list that does not go round, it waits for an arrow key to have no effect. That takes 3 s at
   *   each end where the host cannot see the program read, as over SSH.
   * - Some programs take a single key at `[y/N]` and print only its echo. Where the host cannot see the terminal's
   *   modes, as over SSH, it tries Backspace. If that erases the key, it types the key again and presses Enter.
   *   Otherwise it takes the question as answered, after up to 3 s.
   * - A menu that stays on screen counts as answered until its highlight or the text above it changes, or until a
   *   program other than an agent draws the same screen again.
   */
  answerPrompt(choice: number | string | RegExp, options?: InputOptions): Promise<string | null>;
  /**
   * Leaves exactly these options of a list of tick boxes ticked, confirms, and resolves their texts. A single choice at
   * such a list counts as a list of one. A list at any other menu is `invalid`.
   */
  answerPrompt(choices: readonly (number | string | RegExp)[], options?: InputOptions): Promise<string[] | null>;

  /**
   * Calls `handler` with the output as text, escape sequences included, and returns a function that unsubscribes. A
   * chunk never ends inside a character, and `seq` is the offset in bytes of its end.
   *
   * A handler that is added as soon as `spawn` resolves starts at the first byte. A later one starts at the offset
   * `since`, or else now.
   *
   * Return a promise to slow the program until it settles. A handler that takes nothing for 5 s stops holding the
   * program back, and later catches up from the history.
   */
  onData(handler: (chunk: string, seq: number) => unknown, options?: { since?: number }): () => void;
  /**
   * Calls `handler` when an `onData` handler or `getOutput` has missed output that the history no longer holds. It
   * returns a function that unsubscribes.
   */
  onGap(handler: (gap: Gap) => void): () => void;
  /**
   * Calls `handler` once, after the last output, even if the program has already exited. One of `code` and `signal` is
   * `null`, and both are if the host or the device was lost. It returns a function that unsubscribes.
   */
  onExit(handler: (code: number | null, signal: string | null) => void): () => void;
  /**
   * Calls `handler` with the error when the host or the device is lost, or the capability is revoked. It returns a
   * function that unsubscribes.
   */
  onError(handler: (error: RpcError) => void): () => void;
  /**
   * The latest 64 KiB of output, escape sequences included, or all of it from the offset `since`. Where some of that is
   * no longer stored, a line in brackets says so and `onGap` is called.
   */
  getOutput(options?: { since?: number }): Promise<string>;
  /**
   * What a person would see now, including all the output that `onData` has delivered. `scrollback` adds up to 1,000
   * lines from above the screen, and `styles` adds `spans`, which hold the colours and attributes.
   *
   * `at` gives the screen as it was when the output reached that offset, such as the `seq` of an entry in the timeline.
   * It rejects with `invalid` past the end, and with the reason `output-dropped` if that output is no longer stored. If
   * only earlier output is missing, the screen has a `gap`.
   */
  getScreen(options?: { scrollback?: boolean; styles?: boolean; at?: number; signal?: AbortSignal }): Promise<Screen>;
  /**
   * Reads one page of the transcript, which is the stored output as a person would have read it: escape sequences are
   * gone, wrapped lines are joined, and a line that was drawn over has only its last state. What a full-screen program
   * draws on the alternate screen is not part of it.
   */
  read(options?: ReadOptions): Promise<ReadResult>;
  /** The cursor's column and row, counted from 0. */
  getCursor(): Promise<{ x: number; y: number }>;
  /** The terminal modes that the program has set, such as bracketed paste. */
  modes(): Promise<Modes>;
  /**
   * Gives `viewer` the exact screen and then the live output. `Terminal` does this with its `session` prop.
   *
   * A view that joins a running session first gets a snapshot of the host's screen. An ended session is drawn from the
   * store. The snapshot restores:
   *
   * - Both screens and the scrollback, with wrapped lines, colours, attributes, hyperlinks, and wide and combining
   *   characters.
   * - The cursor with its style and a pending wrap, the saved cursor, the current attributes, the scroll region, tab
   *   stops and charsets.
   * - Modes: origin, insert, autowrap, bracketed paste, application keys, focus reporting, and mouse reporting with its
   *   encoding.
   * - The title, and colours that the program set as `#rrggbb` or `rgb:r/g/b`.
   * - An escape sequence that is only half received.
   *
   * Older lines follow, up to the view's `scrollback`. They are drawn from at most the last 16 MiB of history, and hold
   * at most 6 million cells. They keep their colours, but not hyperlinks or command marks. A `clear()` leaves the
   * history alone, and holds for later views. It is stored when the session ends, so a host that crashes first forgets
   * it.
   *
   * The snapshot does not restore:
   *
   * - A wide character that was cut in half at the right edge with autowrap off, or text that a resize hid beyond the
   *   edge of the alternate screen.
   * - The style of an underline that was on when the program restored the cursor, and the charset of a cursor that was
   *   restored on the other screen.
   * - A pending wrap on the alternate screen when the last cell of a line with text is empty.
   * - The attributes of the first cell in a line of nothing but halves of overwritten wide characters.
   * - Hyperlinks after a million characters of addresses. Their text stays.
   * - What the screen does not keep: bells, images, and OSC commands such as notifications and clipboard writes, even
   *   when half received.
   */
  view(viewer: SessionViewer): SessionView;

  /**
   * Whether the program is waiting for input: `true` if there is evidence that it is, `false` while it works or has
   * input to read, and `"unsupported"` if the host cannot tell.
   */
  isWaitingForInput(): Promise<SessionState["waiting"]>;
  /**
   * What the host takes the program to be doing, the evidence that decided it, and the profile that it goes by.
   *
   * The host asks these sources in order, and the first one that knows decides.
   *
   * | `evidence` | Source | What it says |
   * |---|---|---|
   * | `ownInput` | Your input | While input is queued or unread, the program is not waiting. |
   * | `report` | The program's status report | The program is waiting unless it reports `working`. |
   * | `marks` | The shell's marks | A shell at its prompt is waiting. |
   * | `hint` | `busyWhen` | The program is working while it shows one of those strings. |
   * | `agent` | A coding agent's profile | An agent that has started is waiting at its input box or a dialog. |
   * | `prompt` | A REPL's profile | The REPL is waiting as soon as its prompt is back. |
   * | `kernel` | The Linux kernel | A program that is blocked reading the terminal is waiting, and one that sleeps or computes is not. A program with an event loop, such as Node, always listens for input. It counts as working if it drew in the last 300 ms, or has started a child since the last Enter and shown no new prompt. |
   * | `shape` | The screen's shape | A prompt, question, text box or menu is waiting once it is still. A bare label such as `Building: ` counts only if the kernel shows that the program reads. |
   *
   * When no source knows, silence alone is not taken for an end. A shell's command counts as still working. So does a
   * program that showed a prompt before the turn, and now has its cursor on an empty line. Otherwise a still screen
   * ends the turn with the reason `quiet`.
   */
  explain(): Promise<Explanation>;
  /**
   * Who did what to the session, a page at a time and also after its exit. `since` is the `next` of the page before.
   * A shell's command has no `exitCode` until it has ended, so read its page again for that.
   */
  timeline(options?: { since?: number }): Promise<TimelinePage>;
  /**
   * Calls `handler` with what the program is doing now, and again on each change. It returns a function that
   * unsubscribes.
   */
  onStateChange(handler: (state: SessionState) => void): () => void;
  /**
   * Calls `handler` once for each episode of endless repetition or incoherent text, as from a failing language model,
   * and returns a function that unsubscribes. A handler that is added as soon as `spawn` resolves hears every episode,
   * and a later one those from then on.
   *
   * A healthy program that prints the same line for 3.5 KiB looks like a loop too, so check `pattern` before you kill
   * it.
   *
   * A loop is an exact repetition of up to 768 bytes, for at least 8 rounds and 3.5 KiB. If the program says when it is
   * working, by a status report or `busyWhen`, the host takes it for an agent. It then ignores wrapping, margins and
   * frames, and 2,500 characters are enough. Gibberish is about 3 KiB of text that keeps changing among three or more
   * scripts. Spinners and progress bars never add up, because redrawn text replaces what was there.
   *
   * On the alternate screen, a pane that is full of one repeated line looks the same however long the loop runs. That
   * counts as a loop after 20 frames, or after 2 s if an agent is working. Scrolling in vim or less raises no alarm.
   *
   * An episode ends when a different loop begins, or when the output recovers for a few KiB. The host does not report:
   *
   * - repeated numbers, hex, base64, values such as `null`, or the rows of a bordered table;
   * - one repeated ASCII character or most punctuation, unless an agent prints it;
   * - a loop that varies, for example with a counter on each line;
   * - nonsense in only one or two scripts, or on the alternate screen;
   * - anything from a program that keeps clearing the screen.
   */
  onDegenerateOutput(handler: (episode: DegenerateInfo) => void): () => void;
  /** The latest episode that `onDegenerateOutput` reports, or `null` if there has been none. */
  getDegenerateInfo(): Promise<DegenerateInfo | null>;

  /**
   * Signals the program and its children, and resolves as soon as they have all ended. Those that outlast the grace get
   * SIGKILL. A second call can only shorten the grace. The history stays, until `killSession` deletes it.
   */
  kill(options?: KillOptions): Promise<void>;
  /**
   * Sends one signal, such as `"SIGUSR1"`, to the job in the terminal's foreground, and nothing after it. It rejects
   * with `unavailable`, and signals nothing, if a shell runs no job (the reason `no-job`) or the device cannot tell
   * which job it is (`unknown-job`).
   *
   * A shell runs no job while it waits for input or runs a builtin, even if it is nested. The job is unknown on
   * Windows, on a serial line, and behind a program such as `ssh`.
   */
  signal(name: string): Promise<void>;
  /**
   * Lets go of the session and leaves the program running. No handler is called again, and later calls reject with
   * `closed`.
   */
  detach(): void;
}

/** How `kill` ends a program. */
export interface KillOptions {
  /** The name of the first signal. The default is `"SIGHUP"`, as when a terminal's window is closed. */
  signal?: string;
  /** How long the program and its children have before SIGKILL. The default is 5,000. */
  graceMs?: number;
}

/** The last argument of each method that sends input. */
export interface InputOptions {
  /** Withdraws input that has not been sent yet. The call then rejects with `aborted`. */
  signal?: AbortSignal;
}

/** How long a call waits. Neither a timeout nor an abort stops the program. */
export interface WaitOptions {
  /**
   * After this many milliseconds the call rejects with `timeout`, with the screen as the error's `data`. The default is
   * 30 s for `waitFor` and `click`, and 10 minutes for `submit`, `continueTurn` and `run`. The most is 20 days.
   */
  timeoutMs?: number;
  /** Ends the wait, which then rejects with `aborted`. */
  signal?: AbortSignal;
}

/** The options of `click`. `timeoutMs` limits the wait for a text to appear. */
export interface ClickOptions extends WaitOptions {
  /** The default is `"left"`. */
  button?: "left" | "middle" | "right";
  /** The number of clicks, from 1, which is the default, to 3. */
  count?: number;
}

/** The options of `submit`. */
export interface SubmitOptions extends WaitOptions {
  /**
   * Ends the turn when this holds, instead of when the program waits for input. A string or RegExp stands for
   * `{ text }`. The text must come from this turn: neither the earlier screen nor the echo of your input counts.
   */
  until?: WaitCondition | string | RegExp;
  /** Sends the text and the Enter wherever the program is. On a menu, that chooses whatever is highlighted. */
  force?: boolean;
}

/** One turn of a program, as `submit` and `continueTurn` give it. */
export interface TurnResult {
  /** What the turn printed, as a person would have read it, without the echo of the input and the prompts. */
  text: string;
  /** The screen when the turn ended. */
  screen: Screen;
  /**
   * Why the turn ended.
   *
   * - `"until"`: your condition held.
   * - `"mark"`: a shell marked its prompt.
   * - `"input"`: the program is waiting for input again.
   * - `"exit"`: the program exited.
   * - `"quiet"`: the host could go only by the screen, which showed a place for input or stayed still. The program may
   *   still be at work.
   */
  reason: "until" | "mark" | "input" | "exit" | "quiet";
  /** The exit code of the shell's command, if the turn ended because that did. */
  exitCode?: number;
  /** What the program is waiting for, where that is known. */
  wants?: SessionState["wants"];
  /** Present if the program is at a continuation prompt, so that it has not run the input yet. */
  incomplete?: boolean;
  /** The menu at which the turn ended, if any. Answer it with `answerPrompt`, and then call `continueTurn`. */
  prompt?: Prompt;
  /** Present if `text` is not all that the turn printed, as when it printed more than 1 MiB. */
  truncated?: boolean;
}

/** The options of `run`. */
export interface RunOptions extends WaitOptions {
  /**
   * What to do when the command asks for input. By default `run` keeps waiting while a view or an operator is connected,
   * and otherwise rejects after 10 s, with `busy` and the reason `wants-input`. With `false` it rejects at once, and with
   * `true` it always waits. The command is left running.
   */
  interactive?: boolean;
}

/** A shell command that has ended, as `run` gives it. */
export interface RunResult {
  /** Standard output and standard error as plain text, with no prompt, echo or last newline. */
  output: string;
  /** The status that the shell reported, also for a syntax error. In PowerShell it is 1 for a cmdlet that failed. */
  exitCode: number;
  /** The shell's folder afterwards. */
  cwd: string;
  /** Present if the command printed more than 1 MiB, so that `output` is only the end. */
  truncated?: boolean;
}

/** The options of `read`. */
export interface ReadOptions {
  /** The offset in bytes to start from, such as the `seq` of an earlier read. The default is 0. */
  since?: number;
  /** The most characters to return. The default is 100,000, and the limit is 1,000,000. */
  maxChars?: number;
  /** Cancels the read. */
  signal?: AbortSignal;
}

/** One page of a session's transcript. */
export interface ReadResult {
  /** The output as a person would have read it. */
  text: string;
  /** Where this page ends. Pass it as `since` to read the next. */
  seq: number;
  /** Present if more follows `seq`. */
  truncated?: boolean;
  /** Present if the output between `since` and the start of `text` is no longer stored. */
  gap?: Gap;
}

/** Output that a reader will never get, because the history no longer holds it. */
export interface Gap {
  /** The offset of the first byte that was missed. */
  from: number;
  /** The offset at which the output resumes. */
  to: number;
}

/** Lines from a session's history that belong above those of a redrawn screen. */
export interface OlderLines {
  /** Output that draws them on an empty terminal. It holds only text, colours and cursor moves. */
  text: string;
  /** The width that `text` is for. */
  cols: number;
  /** Whether nothing older is missing. */
  isWhole: boolean;
  /**
   * Whether the last row wraps into the screen's first. If not, and the screen starts with the end of a wrapped line,
   * then `text` has all of that line.
   */
  continues: boolean;
}

/**
 * Something that draws a session, such as a terminal emulator. It must not answer the program's queries, because the
 * host does.
 */
export interface SessionViewer {
  /**
   * Tells the viewer to clear everything and take this size. The exact screen follows through `write`. This is the
   * first call, and it comes again after a stall or a reconnection.
   */
  reset(screen: {
    /** The session's width. */
    cols: number;
    /** The session's height. */
    rows: number;
    /** Whether no other view is showing the session. */
    isAlone: boolean;
    /** Whether the program is still running. */
    isLive: boolean;
    /** Set if the guest holds only `terminal.watch`, so that the view's `write` and `resize` would be denied. */
    isReadOnly?: boolean;
    /** The build number of Windows if the terminal is a ConPTY, for xterm's `windowsPty` option. */
    windowsBuild?: number;
  }): unknown;
  /**
   * Draws output. Return a promise to slow the program until it is drawn. A viewer that takes nothing for 5 s stops
   * holding the program back, and is reset when it returns.
   */
  write(text: string): unknown;
  /** Called when the session has a new size, which applies to the text that follows. */
  resize(cols: number, rows: number): unknown;
  /** Called when a shell starts or ends a command or changes its folder, in order with the text. */
  mark?(mark: CommandMark): unknown;
  /** Called after a shell's screen has been redrawn, with the places of its earlier commands. */
  commands?(earlier: SavedCommands): unknown;
  /** Called after the screen has been redrawn, if its first row is not where the session's text begins. */
  top?(top: {
    /** Present after a view's `clear`. All but this many of the last rows of the normal screen should be removed. */
    keptRows?: number;
    /** Present if there are older lines. It fetches up to `count` rows of them, and rejects at the next `reset`. */
    readOlder?(count: number): Promise<OlderLines>;
  }): unknown;
  /** Called when a reconnecting client loses its connection. A `reset` follows once it has another. */
  lost?(): void;
  /** Called when the program has ended, once the last `write` has settled. */
  exit(code: number | null, signal: string | null): void;
  /** Called in place of `exit` if the session is unknown, or if it or the host was lost. */
  error(error: RpcError): void;
}

/** The way for a viewer to send input to the session that it shows. */
export interface SessionView extends Disposable {
  /**
   * Sends what a person typed. A Ctrl-C overtakes this view's earlier input if the program has left that unread for
   * half a second.
   */
  write(data: string | Uint8Array, options?: InputOptions): Promise<void>;
  /**
   * Sets the session's size. A session has one size for all of its views, and the latest call wins. When this view
   * goes, the size goes back to another view's, or else to the one that the session's driver chose.
   */
  resize(cols: number, rows: number, options?: InputOptions): Promise<void>;
  /** Marks the output above the cursor's line as cleared, for the views that are drawn from now on. */
  clear(): Promise<void>;
  /**
   * Puts a file in a private folder on the session's device, which goes with the session, and resolves its path. The
   * path needs no quoting. It needs `terminal.session` or `operator`, and is `unavailable` in an adopted shell.
   *
   * A name is reduced to letters, digits, `.`, `_` and `-`, and nothing is overwritten. A read-only view refuses files.
   * The device needs `/bin/sh` and input without a terminal, so Windows and serial lines are `unavailable`. From its
   * first file on, a session holds one more channel, which counts towards an SSH server's `MaxSessions`.
   */
  upload(file: UploadFile, options?: UploadOptions): Promise<string>;
  /** Stops calling the viewer, and leaves the program running. */
  dispose(): void;
}
