const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

let hasHardware: boolean | undefined;

/** Whether WebGL runs on a graphics card here. In software it is slower than drawing with the DOM. */
export function hasGraphicsHardware(): boolean {
  hasHardware ??= probe();
  return hasHardware;
}

/** Frees a context now. Left to the garbage collector, it counts against the browser's limit for a long time. */
export function releaseContext(context: WebGL2RenderingContext | null | undefined): void {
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
