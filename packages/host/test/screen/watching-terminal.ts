import { SCROLLBACK_LINES } from "@pstdio/contract";
import { boundCostlyOutput, keepPlaceOnResize, useGlibcWidths } from "@pstdio/terminal-rules/screen";
import { Terminal } from "@xterm/headless";

/** An xterm set up as a view sets one up, which parses at once and can describe its whole state. */
export function watchingTerminal(cols, rows, { isBounded = true } = {}) {
  const terminal = new Terminal({ cols, rows, scrollback: SCROLLBACK_LINES, allowProposedApi: true, logLevel: "off" });
  useGlibcWidths(terminal);
  if (isBounded) boundCostlyOutput(terminal);
  keepPlaceOnResize(terminal);
  const core = Reflect.get(terminal, "_core");
  const seen = { replies: "", title: "", palette: {} };
  terminal.onData((text) => {
    seen.replies += text;
  });
  terminal.onTitleChange((title) => {
    seen.title = title;
  });
  core._inputHandler.onColor((requests) => {
    for (const { type, index, color } of requests) {
      if (type === 0) seen.replies += "a colour";
      else if (type === 1) seen.palette[index] = color;
      else for (const key of index === undefined ? Array(256).keys() : [index]) delete seen.palette[key];
    }
  });

  const look = (pen) => {
    if (!pen.fg && !pen.bg) return "";
    const link = pen.hasExtendedAttrs() && core._oscLinkService.getLinkData(pen.extended.urlId);
    const flags = "Bold Dim Italic Blink Inverse Invisible Strikethrough Overline Protected".split(" ");
    return [
      `${pen.getFgColorMode() >> 24}:${pen.getFgColor()}`,
      `${pen.getBgColorMode() >> 24}:${pen.getBgColor()}`,
      ...flags.filter((flag) => pen[`is${flag}`]()),
      pen.isUnderline() ? `_${pen.getUnderlineStyle() || 1}:${pen.getUnderlineColor()}` : "",
      link ? link.uri : "",
    ]
      .join(" ")
      .replace(/^0:-1 0:-1 +$/, "");
  };
  const lines = (buffer) => {
    const cell = buffer.getNullCell();
    return Array.from({ length: buffer.length }, (_, y) => {
      const line = buffer.getLine(y);
      let text = line.isWrapped ? "wrapped " : "";
      for (let x = 0; x < terminal.cols; x++) {
        line.getCell(x, cell);
        text += `${cell.getChars()}${["<", "", ">"][cell.getWidth()]}${look(cell) && `{${look(cell)}}`}|`;
      }
      return text;
    });
  };
  const saved = (page) => ({
    x: Math.min(page.savedX, terminal.cols - 1),
    y: page.savedY,
    pen: look(page.savedCurAttrData),
    charset: page.savedCharset,
  });
  const layout = (page) => ({
    region: [page.scrollTop, page.scrollBottom],
    tabs: [...Array(terminal.cols).keys()].filter((x) => page.tabs[x]),
  });

  return {
    terminal,
    core,
    seen,
    write(text) {
      terminal.input("", true);
      terminal.write(text);
    },
    state() {
      const { active, normal, alternate } = terminal.buffer;
      const { charset, glevel, _charsets } = core._charsetService;
      return {
        screen: active.type,
        normal: lines(normal),
        alternate: active.type === "alternate" && lines(alternate),
        cursor: [Math.min(active.cursorX, terminal.cols), active.cursorY, core.coreService.isCursorHidden],
        saved: [saved(core.buffers.normal), saved(core.buffers.alt)],
        layout: [layout(core.buffers.normal), layout(core.buffers.active)],
        pen: look(core._inputHandler._curAttrData),
        modes: { ...terminal.modes, ...core.coreService.decPrivateModes },
        options: [terminal.options.convertEol, terminal.options.cursorBlink],
        mouseEncoding: core.coreMouseService.activeEncoding,
        charsets: [charset, glevel, ...[0, 1, 2, 3].map((slot) => _charsets[slot])],
        parser: core._inputHandler._parser.currentState,
        title: seen.title,
        palette: { ...seen.palette },
      };
    },
  };
}
