import { deferred } from "@pstdio/plumbing/async";
import {
  boundCostlyOutput,
  KeyModeWatch,
  keepPlaceOnResize,
  ScrollbackTop,
  useGlibcWidths,
} from "@pstdio/terminal-rules/screen";
import { FitAddon } from "@xterm/addon-fit";
import { type ITerminalOptions, Terminal as Xterm } from "@xterm/xterm";
import type { TerminalStatus } from "../session/connection.ts";
import { allowedSize, type Size } from "../session/request.ts";
import { AdoptedStyles } from "./adopted-styles.ts";
import { dropRows } from "./buffer-rows.ts";
import { watchColourScheme } from "./colour-scheme.ts";
import { CommandMarks } from "./command-marks.ts";
import { onCopyRequest } from "./copy-requests.ts";
import { mendDomRenderer } from "./dom-renderer.ts";
import { append } from "./elements.ts";
import type { FileTarget } from "./file-uploads.ts";
import type { FindBar } from "./find-bar.ts";
import { InSight } from "./in-sight.ts";
import { sendKey } from "./keyboard.ts";
import { passNotifications } from "./notifications.ts";
import type { TerminalAppearance } from "./options.ts";
import { guardPastes } from "./paste.ts";
import type { ProgramCopies } from "./program-copies.ts";
import type { Renderer } from "./renderer.ts";
import { Search } from "./search.ts";
import { bindShortcuts, wayOut } from "./shortcuts.ts";
import { resolveTerminalTheme } from "./themes.ts";

type LateParts = typeof import("./late-parts.ts");

const DEFAULT_FONT_FAMILY = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const DEFAULT_FONT_SIZE = 13;
const DEFAULT_SCROLLBACK = 10_000;
/** The contrast that WCAG's level AA asks of text. */
const DEFAULT_CONTRAST = 4.5;
const FLASH_MS = 150;

function checkChoices(appearance: TerminalAppearance): void {
  const choices = { renderer: ["auto", "dom", "webgl"], clipboard: ["ask", "allow", "deny"] };
  for (const [name, [first, second, third]] of Object.entries(choices)) {
    const given = appearance[name as keyof typeof choices];
    if ([undefined, first, second, third].includes(given)) continue;
    throw new TypeError(`${name} must be "${first}", "${second}" or "${third}", got ${JSON.stringify(given)}`);
  }
}

function xtermOptions(appearance: TerminalAppearance, element: Element): ITerminalOptions {
  return {
    theme: resolveTerminalTheme(appearance.theme, element),
    fontFamily: appearance.fontFamily ?? DEFAULT_FONT_FAMILY,
    fontSize: appearance.fontSize ?? DEFAULT_FONT_SIZE,
    lineHeight: appearance.lineHeight ?? 1,
    scrollback: appearance.scrollback ?? DEFAULT_SCROLLBACK,
    cursorStyle: appearance.cursorStyle ?? "block",
    cursorBlink: appearance.cursorBlink ?? false,
    minimumContrastRatio: appearance.minimumContrastRatio ?? DEFAULT_CONTRAST,
    disableStdin: appearance.readOnly ?? false,
    screenReaderMode: appearance.screenReaderMode ?? false,
  };
}

/** What a source gives back once it has connected a surface to a session. */
export interface ShownSession {
  /** Ends the program, even one that is still starting, and resolves once it has ended. */
  kill(): Promise<unknown>;
  /** Makes a clear last through a reload, if the session can be shown again. */
  clear?(): void;
  /** Disconnects the surface. */
  release(): void;
}

/**
 * What the user sees: xterm, and a line for notices. A source (the `*-source.ts` files) writes to it, sets its size and
 * takes its input.
 */
export class Surface {
  readonly xterm: Xterm;
  readonly keyModes: KeyModeWatch;
  readonly commands: CommandMarks;
  /** A source sets this, to take the files that are dropped or pasted. */
  fileTarget: FileTarget | undefined;
  readonly search: Search;
  readonly top: ScrollbackTop;
  /** Applies a Ctrl that is held on the row of touch keys. */
  withHeldCtrl = (text: string): string => text;
  readonly #inSight: InSight;
  readonly #root: HTMLElement;
  readonly #grid: HTMLElement;
  readonly #notice: HTMLElement;
  readonly #styles: AdoptedStyles;
  readonly #observer: ResizeObserver;
  readonly #lateParts: Promise<LateParts | undefined>;
  readonly #fit = new FitAddon();
  readonly #unparsed = new Set<() => void>();
  #renderer: Renderer | undefined;
  #copies: ProgramCopies | undefined;
  #findBar: FindBar | undefined;
  #cancelUploads: (() => void) | undefined;
  #appearance: TerminalAppearance;
  #options: ITerminalOptions;
  #stopFollowingScheme: (() => void) | undefined;
  #onMeasure: ((size: Size) => void) | undefined;

  constructor(element: HTMLElement, appearance: TerminalAppearance, size: Size) {
    checkChoices(appearance);
    this.#options = xtermOptions(appearance, element);
    this.#appearance = appearance;
    this.#root = append(element, "div", { class: "pstdio-terminal" });
    this.#grid = append(this.#root, "div", { class: "pstdio-terminal-grid" });
    // Add this while it is empty, because screen readers announce only changes to a region that they already know.
    this.#notice = append(this.#root, "div", { class: "pstdio-terminal-notice", role: "status" });
    this.#styles = new AdoptedStyles(this.#root);
    this.#paint();

    const documentOverride = this.#styles.documentForXterm();
    this.xterm = new Xterm({ ...this.#options, ...size, documentOverride, allowProposedApi: true });
    boundCostlyOutput(this.xterm);
    keepPlaceOnResize(this.xterm);
    this.xterm.loadAddon(this.#fit);
    useGlibcWidths(this.xterm);
    mendDomRenderer(this.xterm, documentOverride);
    this.xterm.open(this.#grid);

    const { xterm } = this;
    this.keyModes = new KeyModeWatch(xterm);
    this.#inSight = new InSight(xterm, this.#grid);
    const reveal = (line: number, x?: number): void => this.#inSight.reveal(line, x);
    this.top = new ScrollbackTop(xterm);
    this.search = new Search(xterm, reveal);
    const say = (text: string): void => this.#withLateParts(({ showRemark }) => showRemark(this.#root, text));
    this.commands = new CommandMarks(xterm, (call) => this.#notify(call), reveal, say, this.top);
    const paste = guardPastes(xterm, {
      shouldAsk: () => this.#appearance.confirmPaste !== false,
      ask: (text, lines) => this.#withLateParts(({ askAboutPaste }) => askAboutPaste(xterm, this.#root, text, lines)),
    });
    bindShortcuts(xterm, {
      isForPage: (event) => this.#appearance.passKeys?.(event) ?? false,
      openFind: () => this.#openFindBar(),
      leave: wayOut(xterm, this.#root),
      jump: (step) => this.commands.jump(step),
      sendKey: (event) => sendKey(xterm, this.keyModes, event),
    });
    xterm.onBell(() => this.#ring());
    // Until links are ready, xterm must not open one in its own way, which checks nothing.
    xterm.options.linkHandler = { activate() {} };
    this.#root.dataset.renderer = "dom";
    // The row takes its room now, so that filling it does not resize the session.
    const keyRow =
      navigator.maxTouchPoints > 0 &&
      append(this.#root, "div", { class: "pstdio-terminal-keys", role: "toolbar", "aria-label": "Keys" });
    // If these cannot be loaded, the terminal still works without them.
    this.#lateParts = import("./late-parts.ts").catch(() => undefined);
    this.#withLateParts((parts) => this.#addLateParts(parts, keyRow, paste));
    onCopyRequest(xterm, this.#lateParts, (base64) => {
      const { clipboard } = this.#appearance;
      if (clipboard !== "deny" && this.#root.parentNode) void this.#copies?.request(base64, clipboard === "allow");
    });
    passNotifications(xterm, (notification) => this.#notify(({ onNotify }) => onNotify?.(notification)));

    this.#observer = new ResizeObserver(() => {
      // A view that has only now entered the page has only now got its colour scheme.
      if (this.#appearance.theme === "auto") this.setAppearance(this.#appearance);
      this.#layOut();
    });
    this.#observer.observe(this.#grid);
    this.#followScheme();
  }

  /** Makes the grid follow the container's size from now on. */
  followContainer(): void {
    this.#onMeasure = ({ cols, rows }) => this.xterm.resize(cols, rows);
    this.#layOut();
  }

  /**
   * Leaves the grid's size to the source. A grid larger than the container scrolls, and `onMeasure` gets the size that
   * would fit.
   */
  scrollToFit(onMeasure: (size: Size) => void): void {
    this.#grid.classList.add("pstdio-terminal-scrolls");
    this.#onMeasure = onMeasure;
    this.xterm.onRender(() => this.#inSight.follow());
  }

  /** The largest grid that fits in the container, or `undefined` while the container is hidden. */
  measure(): Size | undefined {
    if (this.#grid.clientWidth === 0 || this.#grid.clientHeight === 0) return undefined;
    const measured = this.#fit.proposeDimensions();
    return measured && allowedSize(measured);
  }

  /** Applies only what differs from last time, since xterm redraws for every new theme object. */
  setAppearance(appearance: TerminalAppearance): void {
    checkChoices(appearance);
    const previous: Record<string, unknown> = { ...this.#options };
    this.#options = xtermOptions(appearance, this.#root);
    this.#appearance = appearance;
    this.#followScheme();
    this.#renderer?.choose(appearance.renderer ?? "auto");
    const changes = Object.entries(this.#options).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(previous[name]),
    );
    if (changes.length === 0) return;
    this.xterm.options = Object.fromEntries(changes);
    this.#paint();
    this.#layOut();
  }

  /** Resolves once xterm has parsed `text`, or the surface has been disposed of. */
  write(text: string): Promise<void> {
    const { promise, resolve } = deferred();
    this.#unparsed.add(resolve);
    this.xterm.write(text, () => {
      this.#unparsed.delete(resolve);
      resolve();
    });
    return promise;
  }

  /** Removes everything above the cursor's line. A full-screen program keeps its screen. */
  clear(): void {
    this.top.clear();
    dropRows(this.xterm, this.top.row);
  }

  show(status: TerminalStatus, notice: string, { isReconnecting = false } = {}): void {
    this.#root.dataset.status = status;
    this.#root.toggleAttribute("data-reconnecting", isReconnecting);
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    this.#paint();
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#stopFollowingScheme?.();
    this.#cancelUploads?.();
    this.xterm.dispose();
    this.#renderer?.dispose();
    this.#styles.withdraw();
    this.#root.remove();
    for (const resolve of this.#unparsed) resolve();
  }

  #withLateParts(use: (parts: LateParts) => void): void {
    void this.#lateParts.then((parts) => parts && this.#root.parentNode && use(parts));
  }

  #addLateParts(parts: LateParts, keyRow: HTMLElement | false, paste: (text: string) => void): void {
    const { xterm } = this;
    this.#styles.add(parts.LATE_STYLESHEET);
    parts.makeLinks(
      xterm,
      () => this.#appearance,
      (line) => this.commands.cwdAt(line),
    );
    if (keyRow) {
      parts.scrollOnSwipe(xterm);
      this.withHeldCtrl = parts.addKeyRow(keyRow, xterm, this.keyModes);
      parts.selectOnLongPress(xterm);
      parts.addClipboardKey(keyRow, xterm, paste);
    }
    parts.sendInputMethodText(xterm);
    this.#cancelUploads = parts.acceptFiles(xterm, this.#root, () => this.fileTarget?.());
    this.#copies = new parts.ProgramCopies(xterm, this.#root);
    this.#renderer = new parts.Renderer(xterm, (now) => {
      this.#root.dataset.renderer = now;
      // Measure again, because the two renderers round a cell's width differently.
      this.#layOut();
    });
    this.#renderer.choose(this.#appearance.renderer ?? "auto");
  }

  #openFindBar(): void {
    this.#withLateParts(({ FindBar }) => {
      this.#findBar ??= new FindBar(this.#root, this.search, this.top, () => this.xterm.focus());
      this.#findBar.open();
    });
  }

  /** Calls the app later, so that a callback that throws or disposes of the view cannot interrupt xterm's parser. */
  #notify(call: (appearance: TerminalAppearance) => void): void {
    queueMicrotask(() => this.#root.parentNode && call(this.#appearance));
  }

  #followScheme(): void {
    this.#stopFollowingScheme?.();
    if (this.#appearance.theme !== "auto") return;
    this.#stopFollowingScheme = watchColourScheme(this.#root, () => this.setAppearance(this.#appearance));
  }

  #ring(): void {
    this.#notify(({ onBell }) => onBell?.());
    const isQuiet = this.#appearance.bell !== "flash" || this.#grid.getAnimations().length > 0;
    // The animation lasts three times as long as its flash, which limits a flood of bells to about two flashes a
    // second.
    if (!isQuiet) this.#grid.animate({ opacity: [0.4, 1, 1, 1] }, 3 * FLASH_MS);
  }

  #layOut(): void {
    this.#styles.follow();
    const size = this.measure();
    if (size) this.#onMeasure?.(size);
    this.#inSight.follow();
  }

  #paint(): void {
    // The fallbacks are xterm's own, for a theme that leaves these out.
    const { background = "#000", foreground = "#fff", red = "#c00", green = "#4e9a06" } = this.#options.theme ?? {};
    const { style, dataset } = this.#root;
    style.backgroundColor = background;
    style.color = foreground;
    this.#grid.style.scrollbarColor = `gray ${background}`;
    style.setProperty("--pstdio-background", background);
    style.setProperty("--pstdio-foreground", foreground);
    style.setProperty("--pstdio-red", red);
    style.setProperty("--pstdio-green", green);
    style.setProperty("--pstdio-accent", dataset.status === "error" ? red : "gray");
  }
}
