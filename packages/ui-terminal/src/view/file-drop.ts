import type { Terminal as Xterm } from "@xterm/xterm";
import { type FileTarget, FileUploads } from "./file-uploads.ts";

/** Takes the files that are dropped or pasted on a view, and returns a function that cancels their uploads. */
export function acceptFiles(xterm: Xterm, root: HTMLElement, target: FileTarget): () => void {
  const uploads = new FileUploads(root, xterm, target);

  function onDrag(event: DragEvent): void {
    const data = event.dataTransfer;
    if (!data?.types.includes("Files")) return;
    // Otherwise the browser would leave the page, to show the file.
    event.preventDefault();
    if (event.type !== "drop") return;
    const hasFolder = [...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    void uploads.take([...data.files], hasFolder);
  }

  function onPaste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    // A spreadsheet copies a picture beside its text, and then the text is meant. A file manager copies a file's name.
    if (text && !files.some(({ name }) => text.trimEnd().endsWith(name))) return;
    event.preventDefault();
    event.stopPropagation();
    void uploads.take(files, false);
  }

  root.addEventListener("dragover", onDrag);
  root.addEventListener("drop", onDrag);
  // This listens on the root so as to come before the paste of text, and leaves the find bar's pastes alone.
  root.addEventListener("paste", (event) => xterm.element?.contains(event.target as Node) && onPaste(event), true);
  return () => uploads.dispose();
}
