import { messageOf } from "@pstdio/rpc/internal";
import { SerialPort } from "serialport";
import type { SerialSettings } from "./options.ts";

/** serialport's lower layer, which has no stream and so no buffers of its own. */
export type Port = Awaited<ReturnType<typeof SerialPort.binding.open>>;

// serialport's errors have no codes, only the system's words.
const CAUSES: [RegExp, string][] = [
  [/No such (file|device)|Not a directory|File not found/, "does not exist; check the path and the cable"],
  [/Cannot lock port|resource busy/i, "is busy: another console or program has it open"],
  [/Permission denied|not permitted/, "is forbidden to this user, who may have to join its group, such as dialout"],
  [/Access denied/, "is busy, or forbidden to this user"],
  [/Inappropriate ioctl|Is a directory/, "is some other kind of file"],
];

/** Opens and locks a port, or says why it cannot. */
export async function openPort({ flowControl, ...settings }: SerialSettings): Promise<Port> {
  const software = flowControl === "software";
  try {
    const flow = { rtscts: flowControl === "hardware", xon: software, xoff: software };
    return await SerialPort.binding.open({ ...settings, ...flow, lock: true });
  } catch (cause) {
    const message = messageOf(cause);
    const reason = CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? `could not be opened: ${message}`;
    throw new Error(`Serial port ${settings.path} ${reason}`, { cause });
  }
}
