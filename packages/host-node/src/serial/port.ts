import { constants, readSync, writeSync } from "node:fs";
import { open } from "node:fs/promises";
import { setImmediate, setTimeout } from "node:timers/promises";
import { messageOf } from "@pstdio/plumbing/errors";
import { SerialPort } from "serialport";
import { tryLockDescriptor } from "../state/lock.ts";
import type { SerialSettings } from "./options.ts";

/** serialport's lower layer, which has no stream and so no buffers of its own. */
type Port = Awaited<ReturnType<typeof SerialPort.binding.open>>;

// serialport's errors have no codes, so the cause is read from the system's message.
const CAUSES: [RegExp, string][] = [
  [/No such (file|device)|Not a directory|File not found/i, "does not exist; check the path and the cable"],
  [/Cannot lock port|resource busy/i, "is busy: another console or program has it open"],
  [/Permission denied|not permitted/i, "is forbidden to this user, who may have to join its group, such as dialout"],
  [/Access denied/, "is busy, or forbidden to this user"],
  [/Inappropriate ioctl|Is a directory/i, "is some other kind of file"],
];

/** An open port, which is locked until it is closed. */
export interface LockedPort extends PortIo {
  close(): Promise<void>;
}

/** Locks and opens a port, or throws an error that says why it cannot. */
export async function openPort({ flowControl, ...settings }: SerialSettings): Promise<LockedPort> {
  const software = flowControl === "software";
  const flow = { rtscts: flowControl === "hardware", xon: software, xoff: software };
  // Windows lets only one handle open a port at all.
  const isExclusive = process.platform === "win32";
  let unlock: (() => Promise<void>) | undefined;
  try {
    if (!isExclusive) unlock = await lockPort(settings.path);
    const port = await SerialPort.binding.open({ ...settings, ...flow, lock: isExclusive });
    return { ...("poller" in port ? unixIo(port) : windowsIo(port)), close: () => port.close().finally(unlock) };
  } catch (cause) {
    await unlock?.();
    const message = messageOf(cause);
    const reason = CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? `could not be opened: ${message}`;
    throw new Error(`Serial port ${settings.path} ${reason}`, { cause });
  }
}

/**
 * Takes the lock on a descriptor of its own, and returns its release. serialport's own lock would not do, because it
 * applies the line settings first, and so changes them under the holder even when it is refused.
 */
async function lockPort(path: string): Promise<() => Promise<void>> {
  const file = await open(path, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    const lock = tryLockDescriptor(file.fd);
    if (!lock) throw new Error("Cannot lock port");
    return () => {
      lock.release();
      return file.close();
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** How long to wait when the driver is full. Even at 3 Mbaud, its 4 KiB take three times as long to send. */
const WRITE_RETRY_MS = 4;

/** Reads and writes a port at the same time. Both methods reject once the device has gone or the port is closed. */
export interface PortIo {
  /** Waits for at least one byte, and returns how many were read. */
  read(buffer: Buffer): Promise<number>;
  write(bytes: Uint8Array): Promise<void>;
}

function windowsIo(port: Port): PortIo {
  return {
    read: async (buffer) => (await port.read(buffer, 0, buffer.length)).bytesRead,
    write: (bytes) => port.write(Buffer.from(bytes)),
  };
}

/**
 * Reads and writes the descriptor directly, for two reasons. serialport's own read retries for ever after a hangup. And
 * its poller watches only the event that was last asked for, so a waiting write and a waiting read would stop each
 * other.
 */
function unixIo(port: Extract<Port, { poller: unknown }>): PortIo {
  /** Returns the number of bytes that the call moved, or `undefined` if it would have to wait. */
  function attempt(call: (fd: number) => number): number | undefined {
    if (port.fd === null) throw new Error("the port is closed");
    try {
      return call(port.fd);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") return undefined;
      throw error;
    }
  }

  return {
    async read(buffer) {
      // A device that never pauses must not keep the event loop to itself.
      await setImmediate();
      let failure: Error | null = null;
      while (true) {
        const length = attempt((fd) => readSync(fd, buffer));
        if (length === 0) throw new Error("the device hung up");
        if (length !== undefined) return length;
        if (failure) throw failure;
        failure = await new Promise<Error | null>((resolve) => port.poller.once("readable", resolve));
      }
    },
    async write(bytes) {
      let offset = 0;
      while (true) {
        const written = attempt((fd) => writeSync(fd, bytes, offset)) ?? 0;
        offset += written;
        if (offset === bytes.length) return;
        await (written > 0 ? setImmediate() : setTimeout(WRITE_RETRY_MS));
      }
    },
  };
}
