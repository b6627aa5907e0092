import type { Screen, Span } from "@pstdio/contract";
import { columnsOf } from "@pstdio/terminal-rules/screen";

/** The options of `screenToSvg`. */
export interface SvgOptions {
  /** The colour of text where the program has set none. The default is `"#d0d0d0"`. */
  foreground?: string;
  /** The colour behind the text where the program has set none. The default is `"#121212"`. */
  background?: string;
  /** The sixteen basic colours: black to white, and then their bright forms. The defaults suit a dark background. */
  palette?: readonly (string | undefined)[];
  /** The font's size in pixels. The default is 15. */
  fontSize?: number;
}

/** A cell of a monospaced font, in units of the font's size. */
const CELL = { width: 0.6, height: 1.2, baseline: 0.92 };
const FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/** The first eight colours of the palette, and then their bright forms. */
// biome-ignore format: one line for each kind
const BASIC_COLOURS = [
  "#1c1c1c", "#d9534f", "#4cae4c", "#d7b740", "#4a90d9", "#b56fd0", "#35b3c2", "#d0d0d0",
  "#6c6c6c", "#ff7b72", "#7ddc7d", "#f5e06e", "#79b8ff", "#dd9bf5", "#67dbe8", "#ffffff",
];

/**
 * Draws a screen as an SVG document, in colour if it came from `getScreen({ styles: true })`. The same screen always
 * gives the same document, so it can serve as a snapshot in a test.
 */
export function screenToSvg(screen: Screen, options: SvgOptions = {}): string {
  const { foreground = "#d0d0d0", background = "#121212", palette = [], fontSize = 15 } = options;
  const size = (cells: number, unit: number): number => Math.round(cells * unit * fontSize * 100) / 100;
  const [width, height] = [size(screen.cols, CELL.width), size(screen.rows, CELL.height)];
  const boxes = [element("rect", { width, height, fill: background })];
  const texts: string[] = [];

  for (const [y, spans] of (screen.spans ?? screen.lines.map((text): Span[] => [{ x: 0, text }])).entries()) {
    for (const span of spans) {
      const colours = [colourOf(span.fg, palette) ?? foreground, colourOf(span.bg, palette) ?? background];
      const [ink, paper] = span.inverse ? colours.reverse() : colours;
      const [x, length] = [size(span.x, CELL.width), size(columnsOf(span.text), CELL.width)];
      const top = size(y, CELL.height);
      if (paper !== background)
        boxes.push(element("rect", { x, y: top, width: length, height: size(1, CELL.height), fill: paper }));
      if (span.text.trim() === "" && !span.underline) continue;
      const style = {
        "font-weight": span.bold && "bold",
        "font-style": span.italic && "italic",
        "text-decoration": span.underline && "underline",
        opacity: span.dim && 0.6,
      };
      // `textLength` keeps every character in its cell, whichever font is used.
      const place = { x, y: size(y * CELL.height + CELL.baseline, 1), textLength: length };
      texts.push(element("text", { ...place, fill: ink, ...style }, escaped(span.text)));
    }
  }
  const frame = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` };
  const font = { "font-family": FONTS, "font-size": fontSize, "xml:space": "preserve" };
  return `${element("svg", { ...frame, ...font }, ["", ...boxes, ...texts, ""].join("\n"))}\n`;
}

function element(name: string, attributes: Record<string, unknown>, content?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined || value === false ? "" : ` ${key}="${escaped(String(value))}"`,
  );
  return `<${name}${written.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

/** XML cannot hold control characters, lone surrogates, U+FFFE or U+FFFF even as entities, so they become U+FFFD. */
function escaped(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return text.replace(/[&<>"\p{Cc}\p{Cs}\ufffe\uffff]/gu, (character) => entities[character] ?? "\ufffd");
}

/** After the basic colours, the palette has a cube of 6 × 6 × 6, and then 24 greys. */
function colourOf(colour: Span["fg"], palette: NonNullable<SvgOptions["palette"]>): string | undefined {
  if (typeof colour !== "number") return colour;
  if (colour < BASIC_COLOURS.length) return palette[colour] ?? BASIC_COLOURS[colour];
  const inCube = (step: number): number => {
    const level = Math.floor((colour - 16) / step) % 6;
    return level && 55 + 40 * level;
  };
  const channels: number[] = colour < 232 ? [36, 6, 1].map(inCube) : Array(3).fill(8 + 10 * (colour - 232));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
