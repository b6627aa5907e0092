import { Decoder, Encoder } from "@msgpack/msgpack";
import { RpcError } from "../error.ts";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH, VALUE_BYTES } from "../limits.ts";
import { fromJson, toJson } from "./json.ts";
import type { Message } from "./message.ts";
import { tooDeep, tooLarge } from "./weigh.ts";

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

/** Keys count here but not toward a message's weight, so twice what the weight allows. */
const MAX_VALUES = (2 * MAX_MESSAGE_BYTES) / VALUE_BYTES;

/** The bytes that follow each type byte from 0xc0 to 0xdf: a number itself, or a length. Extensions are -1. */
// biome-ignore format: one row for each eight types
const FOLLOWING = [
  0, -1, 0, 0, 1, 2, 4, -1,
  -1, -1, 4, 8, 1, 2, 4, 8,
  1, 2, 4, 8, -1, -1, -1, -1,
  -1, 1, 2, 4, 2, 4, 2, 4,
];

const cutShort = (): RpcError => new RpcError("invalid", "the MessagePack is cut short");

/**
 * Skims MessagePack for its depth and number of values, building nothing. The decoder has no such limits and
 * allocates what a header claims, so a few kilobytes of nested headers could otherwise exhaust the heap.
 */
function checkShape(bytes: Uint8Array): void {
  // For each array or map that is open, how many of its values are still to come.
  const unread = [1];
  let values = 1;
  let at = 0;
  while (unread.length > 0) {
    const left = unread.pop() as number;
    if (left === 0) continue;
    unread.push(left - 1);

    const type = bytes[at++];
    if (type === undefined) throw cutShort();
    let members = -1;
    if (type < 0x80 || type >= 0xe0) continue;
    if (type < 0x90) members = 2 * (type - 0x80);
    else if (type < 0xa0) members = type - 0x90;
    else if (type < 0xc0) at += type - 0xa0;
    else {
      const width = FOLLOWING[type - 0xc0] as number;
      if (width < 0) throw new RpcError("invalid", "MessagePack extensions are not allowed");
      let length = 0;
      for (const end = at + width; at < end; at++) length = length * 256 + (bytes[at] ?? 0);
      if (type >= 0xdc) members = type >= 0xde ? 2 * length : length;
      else if (type <= 0xc6 || type >= 0xd9) at += length;
    }
    if (members < 0) continue;
    values += members;
    if (values > MAX_VALUES) throw tooLarge();
    if (unread.length > MAX_MESSAGE_DEPTH) throw tooDeep();
    unread.push(members);
  }
  if (at > bytes.length) throw cutShort();
  if (at < bytes.length) throw new RpcError("invalid", "bytes follow the end of the MessagePack");
}
