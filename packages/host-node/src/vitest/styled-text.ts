import { inspect } from "node:util";
import type { Screen } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** How a text must look. An attribute that is `false` must be off, and one that is left out may be anything. */
export interface TextStyle {
  /**
   * The colour of the text: an index into the palette of 256, `"#rrggbb"`, `"default"`, or the name of one of the first
   * 16, such as `"red"` or `"brightRed"`.
   */
  fg?: string | number;
  /** The colour of the background, in the same form as `fg`. */
  bg?: string | number;
  /** Whether the text is bold. */
  bold?: boolean;
  /** Whether the text is faint. */
  dim?: boolean;
  /** Whether the text is italic. */
  italic?: boolean;
  /** Whether the text is underlined. */
  underline?: boolean;
  /** Whether the colours are swapped, as many programs do to highlight a selection. */
  inverse?: boolean;
}

/** A style in the form that a screen's spans have, where `undefined` stands for off or the default colour. */
export type SpanStyle = Record<string, unknown>;

const ATTRIBUTES = ["bold", "dim", "italic", "underline", "inverse"];
const BASIC_COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const COLOURS = [...BASIC_COLOURS, ...BASIC_COLOURS.map((name) => `bright${name[0]?.toUpperCase()}${name.slice(1)}`)];

/** A value as it would be written in a test, on one line. */
export const asSource = (value: unknown): string =>
  typeof value === "string" ? JSON.stringify(value) : inspect(value, { breakLength: Infinity, depth: 1 });

/** Checks a style, and puts it in the form of a span. A misspelt one must not let `.not.toShow` pass. */
export function spanStyle(style: TextStyle): SpanStyle {
  const given = Object.entries(style).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key, spanValue(key, value)]));
}

function spanValue(key: string, value: unknown): unknown {
  const invalid = (wanted: string): RpcError =>
    new RpcError("invalid", `${key} must be ${wanted}, got ${asSource(value)}`);
  if (ATTRIBUTES.includes(key)) {
    if (typeof value !== "boolean") throw invalid("true or false");
    return value || undefined;
  }
  if (key !== "fg" && key !== "bg") {
    throw new RpcError("invalid", `${key} is not a style. Use fg, bg, ${ATTRIBUTES.join(", ")} or timeoutMs`);
  }
  if (value === "default") return undefined;
  if (typeof value === "string" && /^#[\da-f]{6}$/i.test(value)) return value.toLowerCase();
  const index = typeof value === "string" ? COLOURS.indexOf(value) : value;
  if (typeof index === "number" && Number.isInteger(index) && index >= 0 && index <= 255) return index;
  throw invalid(`from 0 to 255, "#rrggbb", "default" or one of ${COLOURS.join(", ")}`);
}

/** For each match of the global `pattern` on the screen, the styles of its characters. */
export function stylesOfMatches({ spans = [], cursor, cols }: Screen, pattern: RegExp): SpanStyle[][] {
  const rows = spans.map((row, y) => {
    const cells = row.flatMap(({ x: _, text, ...style }) => text.split("").map((unit) => ({ unit, style })));
    const end = y === cursor.y ? cursor.x : 0;
    // A coloured background fills a row with blanks, which must not keep `$` from matching.
    const trimmed = cells.slice(0, Math.max(end, cells.findLastIndex(({ unit }) => unit !== " ") + 1));
    while (trimmed.length < end) trimmed.push({ unit: " ", style: {} });
    return trimmed;
  });
  const lineEnd = { unit: "\n", style: {} };
  const asRows = rows.flatMap((row) => [...row, lineEnd]);
  const unwrapped = rows.flatMap((row) => (row.length >= cols ? row : [...row, lineEnd]));
  return [asRows, unwrapped].flatMap((cells) => {
    const text = cells.map(({ unit }) => unit).join("");
    return Array.from(text.matchAll(pattern), ({ 0: found, index }) => {
      const matched = cells.slice(index, index + found.length);
      // Programs often skip a blank by moving the cursor, which leaves it without a style.
      const visible = matched.filter(({ unit }) => unit.trim());
      return (visible.length > 0 ? visible : matched).map(({ style }) => style);
    }).filter((styles) => styles.length > 0);
  });
}

export const hasStyle = (actual: SpanStyle, wanted: SpanStyle): boolean =>
  Object.entries(wanted).every(([key, value]) => actual[key] === value);

/** Names styles in the way that a test would ask for them. */
export function describeStyles(styles: SpanStyle[]): string {
  const named = (value: unknown): unknown => (typeof value === "number" && COLOURS[value]) || value;
  const described = styles.map((style) => {
    const fields = Object.entries(style).map(([key, value]) => `${key}: ${asSource(named(value))}`);
    return fields.length > 0 ? `{ ${fields.join(", ")} }` : "plain text";
  });
  return [...new Set(described)].join(" and ");
}
