import { MAX_MCP_ENDED_SESSIONS } from "@pstdio/contract";
import type { SpawnOptions, TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { idMeant } from "@pstdio/terminal-rules/session";

export interface Session {
  handle: TerminalHandle;
  /** These tools started it, rather than something else of the same app. */
  isOwn: boolean;
  exit?: { code: number | null };
  /** Resolves once `exit` is set, which can be a moment after a wait or a kill has seen the end. */
  exited: Promise<unknown>;
  /** What the client has been told. */
  told: {
    /** The output up to this offset. */
    seq: number;
    /** The last screen or menu that it was shown. */
    picture?: string;
    /** Set when a `run` has returned before its command ended. */
    isExitCodeDue?: boolean;
  };
}

/** The handles behind the ids that a client holds between its calls. */
export class Sessions {
  readonly #terminal: TerminalApi;
  readonly #held = new Map<string, Session>();
  readonly #ended: Session[] = [];
  readonly #starting = new Set<Promise<unknown>>();

  constructor(terminal: TerminalApi) {
    this.#terminal = terminal;
  }

  /** It takes no signal: a start that was abandoned at the exit could leave a program in the keeper. */
  start(program: string, options: Omit<SpawnOptions, "signal">): Promise<Session> {
    const starting = this.#terminal
      .spawn(program, options)
      .then((handle) => {
        if (!handle) throw new Error(`${program} was not allowed to start`);
        return this.#hold(handle, true);
      })
      .finally(() => this.#starting.delete(starting));
    this.#starting.add(starting);
    return starting;
  }

  /** `given` is an id, the start of one, or a name. */
  async get(given: string): Promise<Session> {
    const id = this.#held.has(given) ? given : (idMeant(await this.#terminal.listSessions(), given) ?? given);
    const handle = this.#held.has(id) ? null : await this.#terminal.reattachSession(id);
    // Another call may have reattached meanwhile.
    const held = this.#held.get(id);
    if (held) {
      handle?.detach();
      return held;
    }
    if (handle) return this.#hold(handle, false);
    throw new Error(`No running session has the id ${JSON.stringify(given)}. Call list to see yours.`);
  }

  /** Kills the programs that these tools started, unless they are to be kept. Their histories stay. */
  async close({ keep }: { keep: boolean }): Promise<void> {
    await Promise.allSettled(this.#starting);
    if (keep) return;
    const running = [...this.#held.values()].filter(({ isOwn, exit }) => isOwn && !exit);
    const kills = await Promise.allSettled(running.map(({ handle }) => handle.kill()));
    for (const kill of kills) if (kill.status === "rejected") throw kill.reason;
  }

  #hold(handle: TerminalHandle, isOwn: boolean): Session {
    const exited = new Promise<number | null>((resolve) => handle.onExit(resolve)).then((code) => {
      session.exit = { code };
      this.#ended.push(session);
      for (const old of this.#ended.splice(0, this.#ended.length - MAX_MCP_ENDED_SESSIONS)) {
        old.handle.detach();
        this.#held.delete(old.handle.id);
      }
    });
    const session: Session = { handle, isOwn, exited, told: { seq: 0 } };
    this.#held.set(handle.id, session);
    return session;
  }
}
