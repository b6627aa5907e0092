import { createTerminalClient } from "@pstdio/sdk/terminal";

export const uploader = {
  appId: "app",
  capabilities: ["terminal", "terminal.session"],
  terminalCommandPrefixes: ["prog", "sh", "bash"],
};

const UNSEEN = { reset() {}, write() {}, resize() {}, exit() {}, error() {} };

/** A guest of `host`, with a way to open views that show nothing. */
export function guestOf(host, grant = uploader) {
  const guest = host.connect(grant);
  const { terminal } = createTerminalClient(guest.peer);
  return { guest, terminal, viewOf: (id) => terminal.viewSession(id, UNSEEN) };
}

/** A file of zeros that takes no memory. Reading from `stopAt` on waits until `proceed` is called. */
export function slowFile(size, stopAt = Infinity) {
  const file = { name: "slow.bin", size, bytesRead: 0 };
  const allowed = new Promise((resolve) => Object.assign(file, { proceed: resolve }));
  file.stopped = new Promise((resolve) => {
    file.slice = (start, end) => ({
      async arrayBuffer() {
        if (start >= stopAt) {
          resolve();
          await allowed;
        }
        file.bytesRead = Math.min(end, size);
        return new ArrayBuffer(file.bytesRead - start);
      },
    });
  });
  return file;
}
