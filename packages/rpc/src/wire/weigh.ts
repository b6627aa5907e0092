import { isBytes, tagOf } from "@pstdio/plumbing/bytes";
import { RpcError } from "../error.ts";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH, VALUE_BYTES } from "../limits.ts";

const encoder = new TextEncoder();

export function tooLarge(): RpcError {
  return new RpcError("invalid", `A message may be at most ${MAX_MESSAGE_BYTES} bytes`);
}

export function tooDeep(): RpcError {
  return new RpcError("invalid", `A message may be nested at most ${MAX_MESSAGE_DEPTH} deep`);
}

/**
 * A message's size in bytes. It throws `invalid` past a limit, or on a value that some wire could not carry.
 * It stops at the limit, so cycles and shared branches cannot make it run long.
 */
export function weigh(message: unknown): number {
  const weight = add(0, message, 1, false);
  // UTF-8 takes at most three bytes for each unit of a string, so only a large message needs the exact count.
  return weight * 3 > MAX_MESSAGE_BYTES ? add(0, message, 1, true) : weight;
}

function add(before: number, value: unknown, depth: number, exact: boolean): number {
  let weight = before + VALUE_BYTES;
  if (typeof value === "string") {
    weight += exact ? encoder.encode(value).length : value.length;
  } else if (typeof value === "object" && value !== null) {
    weight = isBytes(value) ? weight + value.length : addMembers(weight, value, depth, exact);
  } else if (value != null && typeof value !== "number" && typeof value !== "boolean") {
    throw notData(typeof value);
  }
  if (weight > MAX_MESSAGE_BYTES) throw tooLarge();
  return weight;
}

function addMembers(before: number, container: object, depth: number, exact: boolean): number {
  if (depth > MAX_MESSAGE_DEPTH) throw tooDeep();
  let weight = before;
  if (Array.isArray(container)) {
    for (const item of container) weight = add(weight, item, depth + 1, exact);
    return weight;
  }
  if (Object.getPrototypeOf(container) !== Object.prototype && tagOf(container) !== "[object Object]") {
    throw notData(tagOf(container).slice(8, -1));
  }
  for (const key of Object.keys(container)) {
    if (key === "__proto__") throw notData("field named __proto__");
    weight = add(weight + key.length, (container as Record<string, unknown>)[key], depth + 1, exact);
  }
  return weight;
}

function notData(what: string): RpcError {
  return new RpcError("invalid", `A message may hold only JSON values and Uint8Arrays, got a ${what}`);
}
