import type { Clock } from "../clock.ts";
import type { Logger } from "../logger.ts";
import { isActive, titleOf } from "./foreground.ts";
import { Session, type SessionOptions } from "./session.ts";

/** A session that is doing something which closing it would interrupt. Its program may well be waiting for input. */
export interface SessionActivity {
  /** The id of the session. */
  id: string;
  /** The name of its foreground program, such as `"vim"`. */
  label: string;
}

/** Every session of one host, whichever API made it. */
export class Sessions {
  readonly clock: Clock;
  readonly #logger: Logger;
  readonly #all = new Set<Session>();

  constructor(clock: Clock, logger: Logger) {
    this.clock = clock;
    this.#logger = logger;
  }

  create(options: SessionOptions): Session {
    const session = new Session(options, this.clock);
    const { id } = session;
    let process = "";
    session.subscribe({
      opened: ({ pid }) => {
        if (pid !== undefined) process = `, pid ${pid}`;
        this.#logger.info(`Session ${id} started${process}`);
      },
      // The error's message is never logged, since it may name the program or its folder.
      end: ({ exit, error }) => {
        if (error) this.#logger.warn(`Session ${id} failed${process}`);
        else this.#logger.info(`Session ${id} exited${process}, code ${exit.code}, signal ${exit.signal}`);
      },
    });
    this.#all.add(session);
    const forget = (): boolean => this.#all.delete(session);
    session.released.then(forget, forget);
    return session;
  }

  activity(): SessionActivity[] {
    return [...this.#all]
      .filter((session) => !session.hasEnded && !session.isHostsOwn && isActive(session))
      .map((session) => ({ id: session.id, label: titleOf(session) }));
  }

  /** Kills the sessions that `chosen` picks, and resolves when their programs are dead. */
  async kill(chosen: (session: Session) => boolean): Promise<void> {
    await Promise.all([...this.#all].filter(chosen).map((session) => session.kill()));
  }
}
