import type { Socket } from "node:net";
import { type Grant, KEEPER_TIMEOUT_MS, MAX_KEEPER_GREETING_BYTES } from "@pstdio/contract";
import { RpcError, type Transport } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";

// Each side sends one line of JSON, and the public protocol follows. Both ignore fields that they do not know.

/** A keeper serves every version up to its own. Raise this only if an older keeper must refuse the newer host. */
export const GREETING_VERSION = 1;

export interface Hello {
  version: number;
  secret: string;
  grant: Grant;
  /** Whether the host is about to spawn a program, in which case an idle keeper does not exit yet. */
  willSpawn: boolean;
}

export type Reply = { countersign: string; build: string } | { refusal: string };

const NEWLINE = 0x0a;

export function sendGreeting(socket: Socket, greeting: Hello | Reply): void {
  socket.write(`${JSON.stringify(greeting)}\n`);
}

/**
 * Reads the other side's greeting, without checking its fields. It returns `undefined` if the other side hangs up
 * first. Any bytes after the greeting stay in the socket, which is left paused.
 */
export async function readGreeting(
  socket: Socket,
  timeoutMs = KEEPER_TIMEOUT_MS,
): Promise<Record<string, unknown> | undefined> {
  const late = new RpcError("timeout", `there was no greeting within ${timeoutMs / 1000} s`);
  const timer = setTimeout(() => socket.destroy(late), timeoutMs);
  const parts: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      const end = chunk.indexOf(NEWLINE);
      length += end === -1 ? chunk.length : end;
      if (length > MAX_KEEPER_GREETING_BYTES)
        throw new RpcError("invalid", `the greeting is longer than ${MAX_KEEPER_GREETING_BYTES} bytes`);
      parts.push(end === -1 ? chunk : chunk.subarray(0, end));
      if (end === -1) continue;
      socket.unshift(chunk.subarray(end + 1));
      return parseLine(Buffer.concat(parts).toString());
    }
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function parseLine(line: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    // The parser's own message would quote the line, and so perhaps the secret.
    throw new RpcError("invalid", "the greeting is not JSON");
  }
}

/** Turns the socket into a transport, once both greetings have been exchanged. */
export function transportAfterGreeting(socket: Socket): Transport {
  const transport = streamTransport({ input: socket, output: socket });
  socket.resume();
  return transport;
}
