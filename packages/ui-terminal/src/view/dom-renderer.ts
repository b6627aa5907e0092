import type { IBufferCell, Terminal as Xterm } from "@xterm/xterm";

type Colour = object;

interface RowFactory {
  _document: Document;
  _themeService: { colors: { background: Colour } };
  _applyMinimumContrast(
    element: HTMLElement,
    back: Colour,
    text: Colour,
    cell: IBufferCell,
    ...rest: unknown[]
  ): boolean;
}

interface Internals {
  _core: { _createRenderer(): { _rowFactory: RowFactory } };
}

/**
 * Mends three faults of xterm 6.0's DOM renderer. Call it before `open`.
 *
 * It wraps the function that creates renderers, because one that takes over from WebGL draws at once, before it could
 * be patched. These fields are xterm's internals. Its version is pinned and bundled, and the browser tests fail if an
 * upgrade moves them.
 */
export function mendDomRenderer(xterm: Xterm, documentOverride: Document): void {
  const core = (xterm as unknown as Internals)._core;
  const createRenderer = core._createRenderer.bind(core);
  core._createRenderer = () => {
    const renderer = createRenderer();
    const rows = renderer._rowFactory;
    // xterm does not pass the override on, and without it a strict Content Security Policy drops true colour.
    rows._document = documentOverride;
    // Reversed text is drawn in the background colour, but xterm judges the foreground's contrast and so picks grey.
    const applyContrast = rows._applyMinimumContrast.bind(rows);
    rows._applyMinimumContrast = (element, back, text, cell, ...rest) => {
      const drawn = cell.isInverse() && cell.isBgDefault() ? rows._themeService.colors.background : text;
      // xterm leaves the lines of a box as they are, and with them any text that follows one in the same style.
      const judged = /[\u2500-\u257f]/.test(cell.getChars())
        ? Object.create(cell, { getCode: { value: () => 0 } })
        : cell;
      return applyContrast(element, back, drawn, judged, ...rest);
    };
    return renderer;
  };
}
