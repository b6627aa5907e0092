import type { SearchAddon } from "@xterm/addon-search";
import type { Terminal as Xterm } from "@xterm/xterm";
import type { FindOptions } from "./options.ts";

/** Highlighting more matches would slow typing in the find bar. The rest can still be stepped through. */
const MAX_HIGHLIGHTS = 1000;
/** These suit both light and dark themes, because xterm adjusts the contrast of the text on them. */
const HIGHLIGHTS = {
  matchBackground: "#f5d78c",
  activeMatchBackground: "#ff9632",
  activeMatchBorder: "#b45309",
  matchOverviewRuler: "#f5d78c",
  activeMatchColorOverviewRuler: "#ff9632",
};

/** Finds text in a view. xterm's search addon is loaded on first use. */
export class Search {
  /** Called with a count for the user, such as "2 of 7". */
  onCount: ((count: string) => void) | undefined;
  readonly #xterm: Xterm;
  readonly #reveal: (line: number, x: number) => void;
  #addon: Promise<SearchAddon> | undefined;

  constructor(xterm: Xterm, reveal: (line: number, x: number) => void) {
    this.#xterm = xterm;
    this.#reveal = reveal;
  }

  async find(text: string, { backwards, caseSensitive }: FindOptions = {}): Promise<boolean> {
    const addon = await this.#load();
    return this.#revealIf(addon[backwards ? "findPrevious" : "findNext"](text, { caseSensitive }));
  }

  /** Marks every match, and goes to one. */
  async highlight(text: string, to: "newest" | "older" | "newer"): Promise<void> {
    const addon = await this.#load();
    if (to === "newest") this.#unmark(addon);
    this.#revealIf(addon[to === "newer" ? "findNext" : "findPrevious"](text, { decorations: HIGHLIGHTS }));
  }

  /** Removes the highlights. It clears the selection too, or the next Ctrl+C would copy instead of interrupting. */
  clear(): void {
    this.#xterm.clearSelection();
    void this.#addon?.then(
      (addon) => this.#unmark(addon),
      () => {},
    );
  }

  #unmark(addon: SearchAddon): void {
    addon.clearDecorations();
    this.#xterm.clearSelection();
  }

  #revealIf(isFound: boolean): boolean {
    const match = isFound && this.#xterm.getSelectionPosition()?.start;
    if (match) this.#reveal(match.y, match.x);
    return isFound;
  }

  #load(): Promise<SearchAddon> {
    this.#addon ??= import("@xterm/addon-search").then(({ SearchAddon }) => {
      const addon = new SearchAddon({ highlightLimit: MAX_HIGHLIGHTS });
      this.#xterm.loadAddon(addon);
      addon.onDidChangeResults(({ resultIndex, resultCount }) => {
        const total = resultCount >= MAX_HIGHLIGHTS ? `${MAX_HIGHLIGHTS}+` : resultCount;
        if (resultCount === 0) this.onCount?.("No matches");
        else this.onCount?.(resultIndex < 0 ? `${total} matches` : `${resultIndex + 1} of ${total}`);
      });
      return addon;
    });
    return this.#addon;
  }
}
