import { Decoder, Encoder } from "@msgpack/msgpack";
import { RpcError } from "../error.ts";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH } from "../limits.ts";
import { fromJson, toJson } from "./json.ts";
import type { Message } from "./message.ts";
import { checkShape } from "./msgpack-shape.ts";
import { tooLarge } from "./weigh.ts";

const encoder = /* @__PURE__ */ new Encoder({ ignoreUndefined: true, maxDepth: MAX_MESSAGE_DEPTH + 1 });
const decoder = /* @__PURE__ */ new Decoder();
const utf8 = /* @__PURE__ */ new TextEncoder();

export function encodeBinary(message: Message): Uint8Array {
  const bytes = encoder.encode(message);
  if (bytes.length > MAX_MESSAGE_BYTES) throw tooLarge();
  return bytes;
}

export function decodeBinary(bytes: Uint8Array): unknown {
  if (bytes.length > MAX_MESSAGE_BYTES) throw tooLarge();
  checkShape(bytes);
  // A plain view, so that a Node Buffer's bytes come out as Uint8Arrays.
  return decoder.decode(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
}

export function encodeText(message: Message): string {
  const text = JSON.stringify(toJson(message));
  if (text.length * 3 > MAX_MESSAGE_BYTES && utf8.encode(text).length > MAX_MESSAGE_BYTES) throw tooLarge();
  return text;
}

export function decodeText(text: string): unknown {
  if (text.length > MAX_MESSAGE_BYTES) throw tooLarge();
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may be terminal content.
    throw new RpcError("invalid", "expected JSON");
  }
  return fromJson(json);
}
