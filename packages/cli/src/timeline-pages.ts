import type { TerminalHandle, TimelineEntry, TimelinePage } from "@pstdio/sdk/terminal";

/** How many earlier pages are read again for the sake of a command. One that was cut short never gets its end. */
const MAX_OPEN_PAGES = 2;

const isOpen = ({ kind, endSeq }: TimelineEntry): boolean =>
  (kind === "run" || kind === "command") && endSeq === undefined;

/** A copy of a session's timeline, which is brought up to date without reading all of it again. */
export class TimelinePages {
  readonly #handle: Pick<TerminalHandle, "timeline">;
  readonly #pages: (TimelinePage & { since: number | undefined })[] = [];

  constructor(handle: Pick<TerminalHandle, "timeline">) {
    this.#handle = handle;
  }

  get entries(): TimelineEntry[] {
    return this.#pages.flatMap((page) => page.entries);
  }

  get isTruncated(): boolean {
    return this.#pages.some((page) => page.truncated);
  }

  /** Reads the pages whose commands may have ended, and then from the last page on. */
  async update(signal?: AbortSignal): Promise<void> {
    const open = this.#pages.filter(({ next, entries }) => next !== undefined && entries.some(isOpen));
    for (const page of open.slice(-MAX_OPEN_PAGES)) {
      const again = await this.#handle.timeline({ since: page.since });
      // If old entries have been dropped in the meantime, the page would overlap the one after it.
      if (again.next === page.next && again.entries.length === page.entries.length) page.entries = again.entries;
    }
    for (let index = Math.max(0, this.#pages.length - 1); ; index++) {
      const since = this.#pages[index - 1]?.next;
      const page = await this.#handle.timeline({ since });
      signal?.throwIfAborted();
      this.#pages[index] = { ...page, since };
      if (page.next === undefined) return;
    }
  }
}
