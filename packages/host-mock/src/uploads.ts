import { ByteQueue, textOf } from "@pstdio/plumbing/bytes";
import type { MockChannel } from "./channel.ts";

const NEWLINE = 0x0a;

/** Plays the script with which the host stores uploads on a device. Whole files go into `files`, by their paths. */
export function receiveUploads(channel: MockChannel, files: Map<string, Uint8Array>): void {
  const folder = `/tmp/pstdio-${channel.request.command?.at(-1)}`;
  const written = new Map<string, ByteQueue>();
  let adding: { path: string; missing: number } | undefined;
  const answer = (path: string): void => void channel.emit(`\n=0 ${path}\n`);

  // The host writes each request's line by itself, and then its bytes.
  channel.onInput((_, bytes) => {
    if (adding) {
      const { path } = adding;
      written.get(path)?.push(bytes.slice());
      adding.missing -= bytes.length;
      if (adding.missing > 0) return;
      adding = undefined;
      return answer(path);
    }
    const [, verb, key, name, size] = textOf(bytes.subarray(0, bytes.indexOf(NEWLINE))).split(" ");
    const path = `${folder}/${key}/${name}`;
    if (verb === "create") written.set(path, new ByteQueue());
    if (verb === "check") files.set(path, (written.get(path) as ByteQueue).take(Infinity));
    if (verb === "remove") files.delete(path);
    if (verb === "add") adding = { path, missing: Number(size) };
    else if (verb) answer(path);
  });
  channel.onSignal(() => {
    for (const path of written.keys()) files.delete(path);
    channel.exit();
  });
}
