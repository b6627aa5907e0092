import { isBytes } from "@pstdio/plumbing/bytes";
import type { Message } from "../wire/message.ts";

/** What both ends of a stream must agree on, usually in the call that opens it. */
export interface StreamOptions {
  /** A name that no other open stream on this peer has. */
  id: string;
  /** The sender's first credit, and so the most that is ever in flight, in bytes. At least 1,024. */
  window: number;
  /** One chunk at a time: its credit goes back however small it is, and the sender's `write` waits for that. */
  lockstep?: boolean;
}

/** The params of `$/stream/<id>`, from the sender. Exactly one field is present. */
export interface StreamItem {
  data?: Uint8Array;
  event?: StreamEvent;
  end?: unknown;
  error?: Message["error"];
}

/** A small object that travels in order with a stream's bytes. */
export interface StreamEvent {
  /** Names the event. A waiting event is replaced by a later one of the same kind, if no bytes lie between them. */
  kind: string;
}

/** The params of `$/credit/<id>`, from the receiver. */
export interface StreamCredit {
  bytes?: number;
  cancel?: boolean;
}

/** The credit that an event uses, so that events too stop when the receiver does. */
export const EVENT_COST = 256;

/** The credit that a chunk or an event uses. It throws if the item is neither, or needs more than `credit`. */
export function costOf({ data, event }: StreamItem, credit: number): number {
  const isData = isBytes(data) && data.length > 0;
  if (!isData && (data?.length || typeof event?.kind !== "string"))
    throw new Error("The stream carried neither bytes nor an event");
  const cost = isData ? data.length : EVENT_COST;
  if (cost > credit) throw new Error(`The sender overran its credit: it sent ${cost} bytes with ${credit} left`);
  return cost;
}

export const itemMethod = (id: string): string => `$/stream/${id}`;
export const creditMethod = (id: string): string => `$/credit/${id}`;
