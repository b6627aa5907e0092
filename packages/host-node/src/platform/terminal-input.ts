import { loadLibc } from "./libc.ts";

/** Inspects and clears a terminal's input queue, through the program's side of the terminal. */
export interface TerminalInput {
  hasUnread(slave: number): boolean;
  flush(slave: number): void;
  /** Returns `undefined` after a hangup. */
  modes(slave: number): LineModes | undefined;
}

/** Whether input comes in whole lines, whether it is shown, and whether Ctrl-C is a signal. */
export interface LineModes {
  isCanonical: boolean;
  echoes: boolean;
  sendsSignals: boolean;
}

const LAYOUTS = {
  linux: { localFlagsAt: 12, ICANON: 0x2, ISIG: 0x1, TCIFLUSH: 0 },
  darwin: { localFlagsAt: 24, ICANON: 0x100, ISIG: 0x80, TCIFLUSH: 1 },
};

/** This is larger than `struct termios` on both systems. */
const TERMIOS_BYTES = 128;
const ECHO = 0x8;
const POLLIN = 1;
const DARWIN_FIONREAD = 0x4004667f;

export function terminalInput(system: keyof typeof LAYOUTS): TerminalInput {
  const libc = loadLibc();
  const { localFlagsAt, ICANON, ISIG, TCIFLUSH } = LAYOUTS[system];
  const tcgetattr = libc.func("int tcgetattr(int, void *)");
  const tcflush = libc.func("int tcflush(int, int)");
  const poll = libc.func("int poll(void *, unsigned long, int)");
  const ioctl = libc.func("int ioctl(int, unsigned long, ...)");
  // These are made once, because handing a new buffer to native code costs more than the call does.
  const entry = Buffer.alloc(8);
  const termios = Buffer.alloc(TERMIOS_BYTES);

  return {
    hasUnread(slave) {
      // macOS cannot poll a device, so ask it for a count. On Linux, poll, because the count misses bytes that were
      // just written.
      if (system === "darwin") {
        const count = new Int32Array(1);
        return ioctl(slave, DARWIN_FIONREAD, "void *", count) === 0 && count[0] !== 0;
      }
      entry.writeInt32LE(slave, 0);
      entry.writeInt16LE(POLLIN, 4);
      return poll(entry, 1, 0) > 0 && (entry.readInt16LE(6) & POLLIN) !== 0;
    },
    flush: (slave) => void tcflush(slave, TCIFLUSH),
    modes(slave) {
      if (tcgetattr(slave, termios) !== 0) return undefined;
      const flags = termios.readUInt32LE(localFlagsAt);
      return { isCanonical: (flags & ICANON) !== 0, echoes: (flags & ECHO) !== 0, sendsSignals: (flags & ISIG) !== 0 };
    },
  };
}
