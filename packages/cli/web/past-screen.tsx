import { messageOf } from "@pstdio/plumbing/errors";
import { type Screen, type SvgOptions, screenToSvg, type TerminalHandle } from "@pstdio/sdk/terminal";
import { columnsOf } from "@pstdio/terminal-rules/screen";
import { resolveTerminalTheme } from "@pstdio/ui/terminal";
import { type ReactElement, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { poll } from "./poll.ts";
import { useTheme } from "./use-theme.ts";

/** A screen shrinks to fit until its columns are this narrow. Any smaller could not be read, so it scrolls instead. */
const MIN_COLUMN_PX = 5.2;
/** Cropping stops at this width, so that most screens keep one scale from step to step. */
const MIN_COLUMNS = 80;

interface PastScreenProps {
  handle: TerminalHandle;
  title: string;
  /** The offset in the output. Without one, this follows the present screen. */
  at: number | undefined;
}

/** Leaves off the blank rows below the cursor and the blank columns at the right, so that the text can be larger. */
function cropped(screen: Screen): Screen {
  const { cursor, spans = [] } = screen;
  const rows =
    1 +
    Math.max(
      cursor.y,
      spans.findLastIndex((row) => row.length > 0),
    );
  const widths = spans.map((row) =>
    row.reduce((width, { x, text, bg, inverse, underline }) => {
      const seen = bg === undefined && !inverse && !underline ? text.trimEnd() : text;
      return seen ? x + columnsOf(seen) : width;
    }, 0),
  );
  return {
    ...screen,
    rows,
    cols: Math.min(screen.cols, Math.max(MIN_COLUMNS, ...widths)),
    spans: spans.slice(0, rows),
  };
}

/** The colours of the live view, for a picture. */
function coloursOf(theme: ReturnType<typeof resolveTerminalTheme>): SvgOptions {
  const names = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"] as const;
  const plain = names.map((name) => theme[name.toLowerCase() as Lowercase<typeof name>]);
  const bright = names.map((name) => theme[`bright${name}`]);
  return { foreground: theme.foreground, background: theme.background, palette: [...plain, ...bright] };
}

/** A picture of a session's screen at one moment. */
export function PastScreen({ handle, title, at }: PastScreenProps): ReactElement {
  const [drawn, setDrawn] = useState<{ at: number | undefined; screen?: Screen; failure?: string }>();
  useEffect(() => {
    async function draw(signal: AbortSignal): Promise<void> {
      const result = await handle.getScreen({ at, styles: true, signal }).then(
        (screen) => ({ screen }),
        (error) => ({ failure: messageOf(error) }),
      );
      if (!signal.aborted) setDrawn({ at, ...result });
    }
    if (at === undefined) return poll(draw);
    const drawing = new AbortController();
    void draw(drawing.signal);
    return () => drawing.abort();
  }, [handle, at]);

  const colours = coloursOf(resolveTerminalTheme(useTheme()));
  const screen = drawn?.screen;
  const shown = useMemo(() => screen && cropped(screen), [screen]);
  const svg = shown && screenToSvg(shown, { fontSize: 13, ...colours });
  const picture = useRef<HTMLDivElement>(null);
  // A screen that is too tall is scrolled to its cursor, where the input went.
  useLayoutEffect(() => {
    const box = picture.current;
    if (box && shown) box.scrollTop = (box.scrollHeight * (shown.cursor.y + 0.5)) / shown.rows - box.clientHeight / 2;
  }, [svg]);
  return (
    <figure aria-label={title} aria-busy={!drawn || drawn.at !== at}>
      <figcaption>
        <strong>{title}</strong>
        {screen && `${screen.cols}×${screen.rows}`}
        {screen?.gap && <em>Earlier output is no longer stored, so parts may be missing.</em>}
      </figcaption>
      {shown && svg ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        <div ref={picture} className="picture" tabIndex={0}>
          {/* This is safe because screenToSvg escapes every text and attribute. */}
          <div style={{ minWidth: shown.cols * MIN_COLUMN_PX }} dangerouslySetInnerHTML={{ __html: svg }} />
        </div>
      ) : (
        <p>{drawn?.failure ?? "Drawing…"}</p>
      )}
    </figure>
  );
}
