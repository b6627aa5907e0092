import { RpcError } from "@pstdio/rpc";

/** A port and its line settings. The defaults are 115200 baud, 8N1, with no flow control. */
export interface SerialProviderOptions {
  /** Such as `/dev/ttyUSB0` or `COM3`. */
  path: string;
  baudRate?: number | undefined;
  dataBits?: 5 | 6 | 7 | 8 | undefined;
  parity?: "none" | "even" | "odd" | undefined;
  stopBits?: 1 | 2 | undefined;
  /** `"hardware"` is RTS/CTS. `"software"` is XON/XOFF, which takes the bytes 0x11 and 0x13 out of the stream. */
  flowControl?: "none" | "hardware" | "software" | undefined;
}

export type SerialSettings = { [Name in keyof SerialProviderOptions]-?: NonNullable<SerialProviderOptions[Name]> };

/** The driver takes a signed 32-bit rate. */
const MAX_BAUD_RATE = 2 ** 31 - 1;

function refuse(name: string, wanted: string, value: unknown): never {
  throw new RpcError("invalid", `${name} must be ${wanted}, got ${typeof value === "string" ? `"${value}"` : value}`);
}

function oneOf<const Value>(name: string, value: Value, allowed: readonly Value[]): Value {
  return allowed.includes(value) ? value : refuse(name, `one of ${allowed.join(", ")}`, value);
}

/** Fills in the defaults, and refuses anything that a port would ignore or misread. */
export function serialSettings(options: SerialProviderOptions): SerialSettings {
  if (typeof options !== "object" || options === null) refuse("options", "an object with a path", options);
  const { path, baudRate = 115_200, dataBits = 8, parity = "none", stopBits = 1, flowControl = "none" } = options;
  if (typeof path !== "string" || path === "" || path.includes("\0")) refuse("path", "the name of a port", path);
  if (!Number.isInteger(baudRate) || baudRate < 1 || baudRate > MAX_BAUD_RATE) {
    refuse("baudRate", `an integer from 1 to ${MAX_BAUD_RATE}`, baudRate);
  }
  const settings = {
    path,
    baudRate,
    dataBits: oneOf("dataBits", dataBits, [5, 6, 7, 8]),
    parity: oneOf("parity", parity, ["none", "even", "odd"]),
    stopBits: oneOf("stopBits", stopBits, [1, 2]),
    flowControl: oneOf("flowControl", flowControl, ["none", "hardware", "software"]),
  };
  for (const name of Object.keys(options)) oneOf("An option", name, Object.keys(settings));
  return settings;
}
