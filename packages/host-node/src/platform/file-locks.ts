import { closeSync, constants, openSync } from "node:fs";
import { loadLibc } from "./libc.ts";

/** Locks that end with their process, and that its children do not inherit: Node opens every file close-on-exec. */
export interface FileLocks {
  /** Makes the file and locks it, or throws. Gives the function that lets go. */
  hold(path: string): () => void;
  /** Asking never looks like holding to another who asks. It throws if the file is missing. */
  isHeld(path: string): boolean;
}

const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_NB = 4;
const LOCK_UN = 8;

/** libuv's flag for opening a file on Windows with no sharing. */
const UV_FS_O_EXLOCK = 0x1000_0000;

let locks: FileLocks | undefined;

/** This machine's locks. The first call loads native code. */
export function fileLocks(): FileLocks {
  locks ??= process.platform === "win32" ? exclusiveOpens() : flocks();
  return locks;
}

function flocks(): FileLocks {
  const flock = loadLibc().func("int flock(int, int)");
  return {
    hold(path) {
      const fd = openSync(path, "a", 0o600);
      if (flock(fd, LOCK_EX | LOCK_NB) === -1) {
        closeSync(fd);
        throw new Error(`Could not lock ${path}: it is held, or its file system has no locks`);
      }
      return () => {
        // Closing is not enough while a child that has forked, but not yet started its program, shares the descriptor.
        flock(fd, LOCK_UN);
        closeSync(fd);
      };
    },
    isHeld(path) {
      const fd = openSync(path, "r");
      const isRefused = flock(fd, LOCK_SH | LOCK_NB) === -1;
      closeSync(fd);
      return isRefused;
    },
  };
}

function exclusiveOpens(): FileLocks {
  return {
    hold(path) {
      const fd = openSync(path, constants.O_CREAT | constants.O_WRONLY | UV_FS_O_EXLOCK);
      return () => closeSync(fd);
    },
    isHeld(path) {
      try {
        closeSync(openSync(path, "r"));
        return false;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EBUSY") return true;
        throw error;
      }
    },
  };
}
