import { messageOf } from "@pstdio/plumbing/errors";
import { type Screen, screenToSvg, type TerminalHandle } from "@pstdio/sdk/terminal";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { poll } from "./poll.ts";

/** A screen shrinks to fit until its columns are this narrow. Any smaller could not be read, so it scrolls instead. */
const MIN_COLUMN_PX = 5.2;

interface PastScreenProps {
  handle: TerminalHandle;
  title: string;
  /** The offset in the output. Without one, this follows the present screen. */
  at: number | undefined;
}

/** Leaves off the blank rows below the cursor, so that two screens fit in the window more often. */
function cropped(screen: Screen): Screen {
  const rows = 1 + Math.max(screen.cursor.y, screen.spans?.findLastIndex((row) => row.length > 0) ?? 0);
  return { ...screen, rows, spans: screen.spans?.slice(0, rows) };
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

  const screen = drawn?.screen;
  const svg = useMemo(() => screen && { __html: screenToSvg(cropped(screen), { fontSize: 13 }) }, [screen]);
  return (
    <figure aria-label={title} aria-busy={!drawn || drawn.at !== at}>
      <figcaption>
        <strong>{title}</strong>
        {screen && `${screen.cols}×${screen.rows}`}
        {screen?.gap && <em>Earlier output is no longer stored, so parts may be missing.</em>}
      </figcaption>
      {screen ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        <div className="picture" tabIndex={0}>
          {/* This is safe because screenToSvg escapes every text and attribute. */}
          <div style={{ minWidth: screen.cols * MIN_COLUMN_PX }} dangerouslySetInnerHTML={svg} />
        </div>
      ) : (
        <p>{drawn?.failure ?? "Drawing…"}</p>
      )}
    </figure>
  );
}
