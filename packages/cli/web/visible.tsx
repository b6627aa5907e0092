import { unseenIn } from "@pstdio/terminal-rules/screen";
import type { ReactElement } from "react";

/** Far more than a row or a heading has room for. */
const MAX_CHARS = 500;

/** Shows text that a program or an app chose. Each character that could hide or move text is shown by its name. */
export function Visible({ text }: { text: string }): ReactElement {
  return (
    <bdi>
      {unseenIn(text.slice(0, MAX_CHARS)).map(({ text, name, at }) => (name ? <mark key={at}>{name}</mark> : text))}
    </bdi>
  );
}
