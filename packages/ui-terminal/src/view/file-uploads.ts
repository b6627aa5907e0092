import { oneAtATime } from "@pstdio/plumbing/async";
import type { BridgeSession } from "@pstdio/sdk/extensions";
import type { Terminal as Xterm } from "@xterm/xterm";
import { append, appendButton } from "./elements.ts";
import { sentence } from "./notice.ts";

/** Gives the session that takes a view's files, while there is one. */
export type FileTarget = () => Pick<BridgeSession, "upload"> | null | undefined;

const MAX_SHOWN_NAME_CHARS = 60;

/** Sends a view's dropped and pasted files one after another, shows their progress, and pastes each one's path. */
export class FileUploads {
  readonly #xterm: Xterm;
  readonly #target: FileTarget;
  readonly #list: HTMLElement;
  readonly #inTurn = oneAtATime();
  readonly #unfinished = new Set<AbortController>();
  #isDisposed = false;

  constructor(root: HTMLElement, xterm: Xterm, target: FileTarget) {
    this.#xterm = xterm;
    this.#target = target;
    this.#list = append(root, "div", { class: "pstdio-terminal-uploads", "aria-live": "polite" });
  }

  /** Takes what one drop or paste held. With no files, it was a paste that seemed empty. */
  async take(given: File[], hasFolder: boolean): Promise<void> {
    const isReadOnly = this.#xterm.options.disableStdin;
    const files = given.length > 0 || isReadOnly ? given : await copiedPictures();
    if (files?.length === 0 || this.#isDisposed) return;
    for (const earlier of this.#list.querySelectorAll('[role="alert"]')) earlier.remove();
    this.#xterm.focus();
    if (isReadOnly) this.#tell("This view is read-only, so it cannot take files.");
    else if (!files) this.#tell("There is no text to paste. To paste a picture, press Shift+Insert.");
    else if (hasFolder) this.#tell("A folder cannot be sent. Drop the files that are in it.");
    else for (const file of files) this.#send(file);
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const upload of this.#unfinished) upload.abort();
  }

  #send(file: File): void {
    const name = file.name.length > MAX_SHOWN_NAME_CHARS ? `${file.name.slice(0, MAX_SHOWN_NAME_CHARS)}…` : file.name;
    const upload = new AbortController();
    const { signal } = upload;
    const row = this.#addRow(`Sending ${name}`, "Cancel", () => upload.abort());
    const progress = append(row, "progress", { max: String(file.size || 1), value: "0", "aria-label": name });
    this.#unfinished.add(upload);

    void this.#inTurn(async () => {
      try {
        signal.throwIfAborted();
        const session = this.#target();
        if (!session) throw new Error("The session is not open");
        if (!session.upload) throw new Error("This session cannot take files");
        const onProgress = (bytes: number): void => progress.setAttribute("value", String(bytes));
        const path = await session.upload(file, { signal, onProgress });
        // The space parts this path from the next one, as in a desktop's terminal.
        if (!signal.aborted) this.#xterm.paste(`${path} `);
      } catch (error) {
        if (!signal.aborted) this.#tell(`${name} was not sent. ${sentence(error)}`);
      } finally {
        this.#unfinished.delete(upload);
        this.#remove(row);
      }
    });
  }

  #tell(problem: string): void {
    this.#addRow(problem, "Close").setAttribute("role", "alert");
  }

  #addRow(text: string, action: string, onAction?: () => void): HTMLElement {
    const row = append(this.#list, "div", {});
    append(row, "span", {}, text);
    appendButton(row, action, () => {
      onAction?.();
      this.#remove(row);
    });
    return row;
  }

  #remove(row: HTMLElement): void {
    if (row.matches(":focus-within")) this.#xterm.focus();
    row.remove();
  }
}

/**
 * Chromium takes Ctrl+Shift+V to mean "paste as plain text", and leaves pictures out of the event. They can still be
 * read from the clipboard, if the page is allowed to. Otherwise this resolves `undefined`.
 */
async function copiedPictures(): Promise<File[] | undefined> {
  try {
    const pictures = (await navigator.clipboard.read()).filter(({ types }) => types.includes("image/png"));
    return await Promise.all(pictures.map(async (item) => new File([await item.getType("image/png")], "image.png")));
  } catch {
    return undefined;
  }
}
