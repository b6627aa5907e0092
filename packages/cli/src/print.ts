import type { Option } from "./command.ts";
import { escapeControls } from "./escape-controls.ts";

export const jsonOption: Option = { help: "Print JSON" };

/** Writes to standard output. A reader that has left, as `head` does, is no failure; a full disk is. */
export function print(text: string): Promise<void> {
  // The callback gets the error too, but without a listener it would also be thrown.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== "EPIPE" ? reject(new Error(`could not write the output: ${error.message}`)) : resolve(),
    );
  });
}

export function printJson(value: unknown): Promise<void> {
  return print(`${escapeControls(JSON.stringify(value))}\n`);
}
