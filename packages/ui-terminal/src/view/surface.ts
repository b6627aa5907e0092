import { boundCostlyOutput, KeyModeWatch, useGlibcWidths } from "@pstdio/contract/internal/screen";
import { deferred } from "@pstdio/rpc/internal/async";
import { FitAddon } from "@xterm/addon-fit";
import type { SearchAddon } from "@xterm/addon-search";
import { type ITerminalOptions, Terminal as Xterm } from "@xterm/xterm";
import type { TerminalStatus } from "../session/connection.ts";
import { allowedSize, type Size } from "../session/request.ts";
import { AdoptedStyles, overrideRowDocument } from "./adopted-styles.ts";
import { FindBar } from "./find-bar.ts";
import { sendKey } from "./keyboard.ts";
import { linkWebAddresses } from "./links.ts";
import type { FindOptions, TerminalAppearance } from "./options.ts";
import { Renderer, rendererChoice } from "./renderer.ts";
import { bindShortcuts } from "./shortcuts.ts";
import { resolveTerminalTheme } from "./themes.ts";
import { disarmPastes } from "./user-input.ts";

const DEFAULT_FONT_FAMILY = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const DEFAULT_FONT_SIZE = 13;

function xtermOptions(appearance: TerminalAppearance): ITerminalOptions {
  return {
    theme: resolveTerminalTheme(appearance.theme),
    fontFamily: appearance.fontFamily ?? DEFAULT_FONT_FAMILY,
    fontSize: appearance.fontSize ?? DEFAULT_FONT_SIZE,
    disableStdin: appearance.readOnly ?? false,
    screenReaderMode: appearance.screenReaderMode ?? false,
  };
}

/** What the user sees: xterm and a line for notices. A source feeds it, and decides its size and where input goes. */
export class Surface {
  readonly xterm: Xterm;
  readonly keyModes: KeyModeWatch;
  readonly #root: HTMLElement;
  readonly #grid: HTMLElement;
  readonly #notice: HTMLElement;
  readonly #styles: AdoptedStyles;
  readonly #observer: ResizeObserver;
  readonly #renderer: Renderer;
  readonly #fit = new FitAddon();
  readonly #unparsed = new Set<() => void>();
  #search: Promise<SearchAddon> | undefined;
  #findBar: FindBar | undefined;
  #appearance: TerminalAppearance;
  #options: ITerminalOptions;
  #onMeasure: ((size: Size) => void) | undefined;

  constructor(element: HTMLElement, appearance: TerminalAppearance, size: Size) {
    const renderer = rendererChoice(appearance);
    this.#options = xtermOptions(appearance);
    this.#appearance = appearance;
    this.#root = appendDiv(element, "pstdio-terminal");
    this.#grid = appendDiv(this.#root, "pstdio-terminal-grid");
    // In the page from the start, since screen readers announce only changes to a region that they already know.
    this.#notice = appendDiv(this.#root, "pstdio-terminal-notice");
    this.#notice.setAttribute("role", "status");
    this.#styles = new AdoptedStyles(this.#root);
    this.#paint();

    const documentOverride = this.#styles.documentForXterm();
    this.xterm = new Xterm({ ...this.#options, ...size, documentOverride, allowProposedApi: true });
    boundCostlyOutput(this.xterm);
    this.xterm.loadAddon(this.#fit);
    useGlibcWidths(this.xterm);
    overrideRowDocument(this.xterm, documentOverride);
    this.xterm.open(this.#grid);
    disarmPastes(this.xterm);
    this.keyModes = new KeyModeWatch(this.xterm);
    bindShortcuts(this.xterm, {
      isForPage: (event) => this.#appearance.passKeys?.(event) ?? false,
      openFind: () => this.#openFindBar(),
      sendKey: (event) => sendKey(this.xterm, this.keyModes, event),
    });
    linkWebAddresses(this.xterm, (url) => this.#openLink(url));

    this.#root.dataset.renderer = "dom";
    this.#renderer = new Renderer(this.xterm, (now) => {
      this.#root.dataset.renderer = now;
      // The two round a cell's width differently.
      this.#layOut();
    });
    this.#renderer.choose(renderer);

    this.#observer = new ResizeObserver(() => this.#layOut());
    this.#observer.observe(this.#grid);
  }

  /** From now on, the grid is as large as the container allows. */
  followContainer(): void {
    this.#onMeasure = ({ cols, rows }) => this.xterm.resize(cols, rows);
    this.#layOut();
  }

  /** From now on, a grid that is larger than the container scrolls, and `onMeasure` hears what would fit. */
  scrollToFit(onMeasure: (size: Size) => void): void {
    this.#grid.classList.add("pstdio-terminal-scrolls");
    this.#onMeasure = onMeasure;
  }

  /** The largest grid that the container has room for, unless it is hidden. */
  measure(): Size | undefined {
    if (this.#grid.clientWidth === 0 || this.#grid.clientHeight === 0) return undefined;
    const measured = this.#fit.proposeDimensions();
    return measured && allowedSize(measured);
  }

  /** Applies only what differs from last time, since xterm redraws for every new theme object. */
  setAppearance(appearance: TerminalAppearance): void {
    const renderer = rendererChoice(appearance);
    const previous: Record<string, unknown> = { ...this.#options };
    this.#options = xtermOptions(appearance);
    this.#appearance = appearance;
    this.#renderer.choose(renderer);
    const changes = Object.entries(this.#options).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(previous[name]),
    );
    if (changes.length === 0) return;
    this.xterm.options = Object.fromEntries(changes);
    this.#paint();
    this.#layOut();
  }

  /** Settles once xterm has parsed `text`, or the surface has gone. */
  write(text: string): Promise<void> {
    const { promise, resolve } = deferred();
    this.#unparsed.add(resolve);
    this.xterm.write(text, () => {
      this.#unparsed.delete(resolve);
      resolve();
    });
    return promise;
  }

  show(status: TerminalStatus, notice: string, { isReconnecting = false } = {}): void {
    this.#root.dataset.status = status;
    this.#root.toggleAttribute("data-reconnecting", isReconnecting);
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    this.#paint();
  }

  async find(text: string, { backwards, caseSensitive }: FindOptions = {}): Promise<boolean> {
    this.#search ??= import("@xterm/addon-search").then(({ SearchAddon }) => {
      const addon = new SearchAddon();
      this.xterm.loadAddon(addon);
      return addon;
    });
    const search = await this.#search;
    return backwards ? search.findPrevious(text, { caseSensitive }) : search.findNext(text, { caseSensitive });
  }

  dispose(): void {
    this.#observer.disconnect();
    this.xterm.dispose();
    this.#renderer.dispose();
    this.#styles.withdraw();
    this.#root.remove();
    for (const resolve of this.#unparsed) resolve();
  }

  #openFindBar(): void {
    this.#findBar ??= new FindBar(this.#root, this.find.bind(this), () => this.xterm.focus());
    this.#findBar.open();
  }

  #openLink(url: string): void {
    if (this.#appearance.onLink) this.#appearance.onLink(url);
    else this.#root.ownerDocument.defaultView?.open(url, "_blank", "noopener,noreferrer");
  }

  #layOut(): void {
    this.#styles.follow();
    const size = this.measure();
    if (size) this.#onMeasure?.(size);
  }

  #paint(): void {
    // The fallbacks are xterm's own, for a theme that leaves these out.
    const { background = "#000", foreground = "#fff", red = "#c00" } = this.#options.theme ?? {};
    const { style, dataset } = this.#root;
    style.backgroundColor = background;
    style.color = foreground;
    this.#grid.style.scrollbarColor = `gray ${background}`;
    style.setProperty("--pstdio-background", background);
    style.setProperty("--pstdio-foreground", foreground);
    style.setProperty("--pstdio-accent", dataset.status === "error" ? red : "gray");
  }
}

function appendDiv(parent: HTMLElement, className: string): HTMLElement {
  return parent.appendChild(Object.assign(parent.ownerDocument.createElement("div"), { className }));
}
