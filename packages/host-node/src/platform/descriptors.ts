import { readdirSync } from "node:fs";
import { F_GETFD, F_SETFD, FD_CLOEXEC, loadLibc } from "./libc.ts";

export const FIRST_AFTER_STDIO = 3;

/**
 * Runs `start` while every descriptor is close-on-exec. Node's own always are, but a native library's or an inherited
 * one may not be, and a child would hold that port, pipe or lock open long after the host.
 */
export function withDescriptorsHidden<Result>(start: () => Result): Result {
  if (process.platform === "win32") return start();
  const fcntl = loadLibc().func("int fcntl(int, int, ...)");
  const exposed = readdirSync("/dev/fd")
    .map(Number)
    .filter((fd) => fd >= FIRST_AFTER_STDIO && fcntl(fd, F_GETFD) === 0);
  for (const fd of exposed) fcntl(fd, F_SETFD, "int", FD_CLOEXEC);
  try {
    return start();
  } finally {
    for (const fd of exposed) fcntl(fd, F_SETFD, "int", 0);
  }
}
