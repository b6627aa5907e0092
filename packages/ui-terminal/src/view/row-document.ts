import type { Terminal as Xterm } from "@xterm/xterm";

interface Internals {
  _core: { _renderService: { _renderer: { value: { _rowFactory: { _document: Document } } } } };
}

/**
 * Makes the DOM renderer create its cells with `documentOverride`, which xterm 6.0 does not pass on to them.
 * Without this, a strict Content Security Policy drops true colour. Call it for each new DOM renderer. It reaches
 * into xterm, whose version is pinned and bundled; the browser tests fail if an upgrade moves these fields.
 */
export function overrideRowDocument(xterm: Xterm, documentOverride: Document): void {
  (xterm as unknown as Internals)._core._renderService._renderer.value._rowFactory._document = documentOverride;
}
