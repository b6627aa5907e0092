import { unseenIn } from "@pstdio/terminal-rules/screen";
import type { ReactElement } from "react";

/** Far more than a row or a heading has room for. */
const MAX_CHARS = 500;

/** Shows text that a program or an app chose. Each character that could hide or move text is shown by its name. */
export function Visible({ text, isWhole }: { text: string; isWhole?: boolean }): ReactElement {
  const shown = isWhole ? text : text.slice(0, MAX_CHARS);
  return <bdi>{unseenIn(shown).map(({ text, name, at }) => (name ? <mark key={at}>{name}</mark> : text))}</bdi>;
}
