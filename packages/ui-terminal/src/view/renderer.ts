import type { WebglAddon } from "@xterm/addon-webgl";
import type { Terminal as Xterm } from "@xterm/xterm";
import type { TerminalAppearance } from "./options.ts";

type Choice = NonNullable<TerminalAppearance["renderer"]>;

/** Chromium allows a page 16 WebGL contexts, and then drops the oldest. Views take at most half of them. */
const WEBGL_VIEWS = 8;

/** The views that draw with WebGL, or are loading it. */
const holders = new Set<Renderer>();

/** Moves an open xterm between its DOM renderer and WebGL. Whatever goes wrong with WebGL, the DOM takes over. */
export class Renderer {
  readonly #xterm: Xterm;
  readonly #onChange: (now: "dom" | "webgl") => void;
  #choice: Choice = "dom";
  #addon: WebglAddon | undefined;
  #context: WebGL2RenderingContext | null | undefined;

  constructor(xterm: Xterm, onChange: (now: "dom" | "webgl") => void) {
    this.#xterm = xterm;
    this.#onChange = onChange;
    // Listen to the canvas, because the addon reports a lost context only after three seconds of blank screen.
    xterm.element?.addEventListener("webglcontextlost", () => this.#useDom(), { capture: true });
  }

  choose(choice: Choice): void {
    if (choice === this.#choice) return;
    this.#choice = choice;
    if (choice === "webgl" || (choice === "auto" && hasGraphicsHardware()))
      this.#useWebgl().catch(() => this.#useDom());
    else this.#useDom();
  }

  /** Call it after disposing of xterm, which disposes of the addon. */
  dispose(): void {
    holders.delete(this);
    releaseContext(this.#context);
    this.#addon = undefined;
    this.#context = undefined;
  }

  async #useWebgl(): Promise<void> {
    if (holders.size >= WEBGL_VIEWS) return;
    holders.add(this);
    const { WebglAddon } = await import("@xterm/addon-webgl");
    if (!holders.has(this) || this.#addon) return;
    this.#addon = new WebglAddon();
    this.#xterm.loadAddon(this.#addon);
    const canvas = this.#xterm.element?.querySelector<HTMLCanvasElement>(".xterm-screen > canvas:not([class])");
    this.#context = canvas?.getContext("webgl2");
    this.#onChange("webgl");
  }

  #useDom(): void {
    const addon = this.#addon;
    addon?.dispose();
    this.dispose();
    if (addon) this.#onChange("dom");
  }
}

const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

let hasHardware: boolean | undefined;

/** Whether WebGL runs on a graphics card here. In software it is slower than drawing with the DOM. */
function hasGraphicsHardware(): boolean {
  hasHardware ??= probe();
  return hasHardware;
}

/** Frees a context now. Left to the garbage collector, it counts against the browser's limit for a long time. */
function releaseContext(context: WebGL2RenderingContext | null | undefined): void {
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}

function probe(): boolean {
  if (typeof WebGL2RenderingContext === "undefined") return false;
  const context = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const info = context.getExtension("WEBGL_debug_renderer_info");
  const driver = String(context.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  releaseContext(context);
  return !SOFTWARE_DRIVERS.test(driver);
}
