import type { Terminal as Xterm } from "@xterm/xterm";

interface Internals {
  _core: { _createRenderer(): { _rowFactory: { _document: Document } } };
}

/**
 * Makes every DOM renderer create its cells with `documentOverride`, which xterm 6.0 does not pass on to them.
 * Without this, a strict Content Security Policy drops true colour. Call it before `open`. It wraps their making, since
 * the one that takes over from WebGL draws at once. It reaches into xterm, whose version is pinned and bundled; the
 * browser tests fail if an upgrade moves these fields.
 */
export function overrideRowDocument(xterm: Xterm, documentOverride: Document): void {
  const core = (xterm as unknown as Internals)._core;
  const createRenderer = core._createRenderer.bind(core);
  core._createRenderer = () => {
    const renderer = createRenderer();
    renderer._rowFactory._document = documentOverride;
    return renderer;
  };
}
