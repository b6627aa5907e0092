import { RpcError } from "@pstdio/rpc";

/** A port and its line settings. Any other option or value throws `invalid`. */
export interface SerialProviderOptions {
  /**
   * The port, such as `/dev/ttyUSB0` or `COM3`. The provider's `id` is `serial:` followed by this, so prefer a name
   * under `/dev/serial/by-id`, which stays with its device.
   */
  path: string;
  /** The speed of the line, as a positive integer. The default is 115,200. */
  baudRate?: number | undefined;
  /** The number of bits in each character. The default is 8. */
  dataBits?: 5 | 6 | 7 | 8 | undefined;
  /** The parity bit. The default is `"none"`. */
  parity?: "none" | "even" | "odd" | undefined;
  /** The number of stop bits. The default is 1. */
  stopBits?: 1 | 2 | undefined;
  /**
   * How the device is slowed when the app stops reading. `"hardware"` is RTS/CTS. `"software"` is XON/XOFF, which takes
   * the bytes 0x11 and 0x13 out of the stream. With `"none"`, the default, the driver drops what overflows its buffer.
   */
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
