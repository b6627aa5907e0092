import { isBytes } from "@pstdio/plumbing/bytes";
import { fromByteArray, toByteArray } from "base64-js";
import { RpcError } from "../error.ts";
import { copyData } from "./copy.ts";
import type { Message } from "./message.ts";
import { weigh } from "./weigh.ts";

/** The message with its bytes as `{ $bytes: base64 }`. */
export function toJson(message: Message): Message {
  const json = copyData(message, (value) => (isBytes(value) ? { $bytes: fromByteArray(value) } : undefined));
  // Check the size again: base64 has made it larger, and the other side closes the connection on an oversized message.
  weigh(json);
  return json as Message;
}

export function fromJson(json: unknown): unknown {
  weigh(json);
  return copyData(json, (value) => {
    if (!("$bytes" in value)) return undefined;
    const text = value.$bytes;
    if (typeof text === "string" && text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text)) {
      return toByteArray(text);
    }
    throw new RpcError("invalid", "$bytes must be padded base64");
  });
}
