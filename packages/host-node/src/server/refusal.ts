import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";

/**
 * The reason why a request does not become a WebSocket. The message goes to a stranger, so it must not quote the
 * request.
 */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  /** Answers the request and hangs up. */
  send(connection: Duplex): void {
    const body = `${this.message}\n`;
    const head = [
      `HTTP/1.1 ${this.status} ${STATUS_CODES[this.status]}`,
      "Connection: close",
      "Content-Type: text/plain; charset=utf-8",
      `Content-Length: ${Buffer.byteLength(body)}`,
      ...(this.status === 401 ? ["WWW-Authenticate: Bearer"] : []),
    ];
    connection.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => connection.destroy());
  }
}
