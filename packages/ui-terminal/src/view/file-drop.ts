import type { BridgeSession } from "@pstdio/sdk/extensions";
import type { FileUploads } from "./file-uploads.ts";
import type { Surface } from "./surface.ts";

/** The session that takes a view's files, once there is one. */
export type FileTarget = () => Pick<BridgeSession, "upload"> | null;

/** Listens for files that are dropped or pasted, and returns a function that stops it and cancels their uploads. */
export function acceptFiles(surface: Surface, target: FileTarget): () => void {
  const { xterm } = surface;
  const root = xterm.element?.closest(".pstdio-terminal") as HTMLElement;
  let uploads: Promise<FileUploads> | undefined;

  function onEvent(event: Event): void {
    const data = (event as DragEvent).dataTransfer ?? (event as ClipboardEvent).clipboardData;
    const files = [...(data?.files ?? [])];
    const isPaste = event.type === "paste";
    const text = isPaste && data?.getData("text/plain").trim();
    // A spreadsheet copies a picture beside its text, and then the text is meant. A file manager copies a file's name.
    if (isPaste ? text && !files.some(({ name }) => text.endsWith(name)) : !data?.types.includes("Files")) return;
    event.preventDefault();
    if (isPaste && files.length > 0) event.stopPropagation();
    if (event.type === "dragover" || (files.length === 0 && data?.getData("text/plain"))) return;
    const hasFolder = [...(data?.items ?? [])].some((item) => item.webkitGetAsEntry?.()?.isDirectory);
    uploads ??= import("./file-uploads.ts").then(({ FileUploads }) => new FileUploads(root, xterm, target));
    uploads.then(
      (loaded) => loaded.take(files, hasFolder),
      () => surface.show("error", "Part of the terminal could not be loaded. Reload the page to send files."),
    );
  }

  const types = ["dragover", "drop", "paste"];
  for (const type of types) root.addEventListener(type, onEvent, true);
  return () => {
    for (const type of types) root.removeEventListener(type, onEvent, true);
    uploads?.then(
      (loaded) => loaded.dispose(),
      () => {},
    );
  };
}
